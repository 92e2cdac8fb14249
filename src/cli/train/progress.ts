const LINES_IN_A_LOG = 10;

/** One line that counts up in a terminal; a line for each tenth anywhere else. */
export function showProgress(unit: string, done: number, total: number): void {
  const { stderr } = process;
  const line = `${unit} ${done} of ${total}`;
  if (stderr.isTTY) stderr.write(`\r${line}${done === total ? '\n' : ''}`);
  else if (done === total || done % Math.ceil(total / LINES_IN_A_LOG) === 0) console.error(line);
}
