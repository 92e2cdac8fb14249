// Whether the time to read a note grows only with its length, on ordinary and on hostile text.
import { extractFindings } from '../src/extract/index.ts';

const SHORT = 30_000;
const ROUNDS = 3;

const REPEATED: Record<string, string> = {
  'ordinary notes': `${'Blood pressure is controlled. '.repeat(20)}Smoked 1 ppd for 30 years, quit in 2010.\n`,
  digits: `Former ${'1'.repeat(700)} smoker `,
  spaces: `smoker${' '.repeat(700)}`,
  'anchor words': 'smoking ',
  labels: 'Tobacco: ',
  rates: '1 ppd ',
  'quits and relapses': 'Quit smoking in 2001, relapsed in 2004, smokes 1 ppd. ',
};

function microseconds(unit: string, length: number): number {
  const text = unit.repeat(Math.ceil(length / unit.length));
  const times = Array.from({ length: ROUNDS }, () => {
    const before = process.cpuUsage();
    extractFindings({ text, date: '2026-06-15' });
    const { user, system } = process.cpuUsage(before);
    return user + system;
  });
  return Math.min(...times);
}

for (const [name, unit] of Object.entries(REPEATED)) {
  // The long text goes first, so that both are timed on warmed code.
  const ratio = microseconds(unit, 10 * SHORT) / microseconds(unit, SHORT);
  console.log(`${name}: ten times the text takes ${ratio.toFixed(1)} times as long`);
}
