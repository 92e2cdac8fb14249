import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { until } from './until.ts';

const CLI = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));

export type GleanerProcess = ReturnType<typeof spawnGleaner>;

/** The built command in a process of its own, with only these settings. */
export function spawnGleaner(args: string[], settings: Record<string, string>) {
  const child = spawn(process.execPath, [CLI, ...args], { env: settings });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (text) => (output += text));
  }
  const ended = once(child, 'close').then(([code]) => ({ code, output }));
  return {
    ended,
    output: () => output,
    /** As `| head` does once it has its lines. */
    closeOutput: () => child.stdout.destroy(),
    stop(signal: NodeJS.Signals = 'SIGKILL') {
      child.kill(signal);
      return ended;
    },
    /** The first log entry with this message, once it appears. */
    async logged(message: string) {
      const pattern = new RegExp(`^.*"msg":"${message}"}$`, 'm');
      await until(() => pattern.test(output) || child.exitCode !== null);
      if (!pattern.test(output)) throw new Error(`Gleaner ended first:\n${output}`);
      return JSON.parse(pattern.exec(output)![0]);
    },
  };
}
