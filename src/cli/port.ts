import { InvalidArgumentError } from 'commander';

export function parsePort(typed: string): number {
  if (/^\d{1,5}$/.test(typed) && Number(typed) <= 65_535) return Number(typed);
  throw new InvalidArgumentError('A port is a whole number from 0 to 65535.');
}
