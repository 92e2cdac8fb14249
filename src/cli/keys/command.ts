import { Option, type Command } from 'commander';

export interface KeysOptions {
  readonly algorithm: 'RS384' | 'ES384';
  readonly show?: boolean;
}

export function defineKeys(command: Command): void {
  const algorithm = new Option('--algorithm <name>', 'what the key signs with');
  const show = new Option('--show', 'print the public key set of a file that exists');
  command
    .description('make a private key for SMART Backend Services, and print its public key set')
    .argument('[file]', 'where to write the private key', 'gleaner-key.pem')
    .addOption(algorithm.choices(['RS384', 'ES384']).default('RS384'))
    .addOption(show.conflicts('algorithm'))
    .action(async (file: string, options: KeysOptions) => {
      const { runKeys } = await import('./run.ts');
      await runKeys(file, options);
    });
}
