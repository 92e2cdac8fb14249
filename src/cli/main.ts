#!/usr/bin/env node
// Each command imports its implementation when it runs, so that none pays for another's start.
// An implementation reports failed input by setting `process.exitCode`.
import { Command, CommanderError } from 'commander';
import { readManifest } from '../package/files.ts';
import { defineAudit } from './audit/command.ts';
import { defineBackfill } from './backfill/command.ts';
import { defineCheck } from './check/command.ts';
import { defineCopy } from './copy/command.ts';
import { defineDemo } from './demo/command.ts';
import { defineErase } from './erase/command.ts';
import { EXIT, isWrongCall } from './errors.ts';
import { defineEvaluate } from './evaluate/command.ts';
import { defineExport } from './export/command.ts';
import { defineExtract } from './extract/command.ts';
import { defineKeys } from './keys/command.ts';
import { defineRuns } from './runs/command.ts';
import { defineServe } from './serve/command.ts';
import { endQuietlyWithPipe } from './terminal/streams.ts';
import { defineTrain } from './train/command.ts';
import { defineWorker } from './worker/command.ts';

const { version, description } = readManifest();

const program = new Command('gleaner')
  .description(description)
  .version(version)
  .showHelpAfterError('Add --help to see the commands and their options.')
  .exitOverride();

defineDemo(program.command('demo'));
defineServe(program.command('serve'));
defineWorker(program.command('worker'));
defineBackfill(program.command('backfill'));
defineRuns(program.command('runs'));
defineExtract(program.command('extract'));
defineExport(program.command('export'));
defineEvaluate(program.command('evaluate'));
defineTrain(program.command('train'));
defineCheck(program.command('check'));
defineKeys(program.command('keys'));
defineAudit(program.command('audit'));
defineErase(program.command('erase'));
defineCopy(program.command('copy'));

endQuietlyWithPipe();
try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? EXIT.done : EXIT.wrongCall;
  } else if (isWrongCall(error)) {
    console.error(`gleaner: ${error.message}`);
    process.exitCode = EXIT.wrongCall;
  } else {
    throw error;
  }
}
