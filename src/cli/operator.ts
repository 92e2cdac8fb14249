import { userInfo } from 'node:os';

/** Who ran a command, for the audit trail. */
export function operator(): string {
  return `${userInfo().username} at the command line`;
}
