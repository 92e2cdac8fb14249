// Whether the time to read a note grows only with its length, on ordinary and on hostile text.
import { extractFindings } from '../src/extract/index.ts';
import { compare, report } from './support/ratio.ts';

const SHORT = 30_000;
/** Linear growth gives 10, and quadratic growth 100. */
const MOST_GROWTH = 25;

const REPEATED: Record<string, string> = {
  'ordinary notes': `${'Blood pressure is controlled. '.repeat(20)}Smoked 1 ppd for 30 years, quit in 2010.\n`,
  digits: `Former ${'1'.repeat(700)} smoker `,
  spaces: `smoker${' '.repeat(700)}`,
  'anchor words': 'smoking ',
  labels: 'Tobacco: ',
  rates: '1 ppd ',
  'quits and relapses': 'Quit smoking in 2001, relapsed in 2004, smokes 1 ppd. ',
};

function cpuSeconds(unit: string, length: number): number {
  const text = unit.repeat(Math.ceil(length / unit.length));
  const before = process.cpuUsage();
  extractFindings({ text, date: '2026-06-15' });
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}

for (const unit of Object.values(REPEATED)) cpuSeconds(unit, 10 * SHORT);
for (const [name, unit] of Object.entries(REPEATED)) {
  const { ratio } = await compare(
    () => cpuSeconds(unit, 10 * SHORT),
    () => cpuSeconds(unit, SHORT),
    5,
  );
  report(`${name}: cost of ten times the text`, ratio, { atMost: MOST_GROWTH });
}
