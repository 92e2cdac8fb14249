// `npm run bench -- registry [PATIENTS] [DATABASE_URL]`. A database that is given is filled once.
import { hash } from 'node:crypto';
import { join } from 'node:path';
import { localDay } from '../src/clinical/calendar.ts';
import { doubtfulPatients } from '../src/demo/patients/doubtful.ts';
import { generatePatients } from '../src/demo/patients/index.ts';
import { inventDeath } from '../src/demo/patients/invent/deaths.ts';
import { seededChance } from '../src/demo/patients/chance.ts';
import { openGleaner, type Gleaner } from '../src/pipeline/gleaner.ts';
import { refreshSummaries } from '../src/pipeline/summaries/index.ts';
import { loadSettings } from '../src/runtime/settings.ts';
import { TOPICS } from '../src/server/cards/topics.ts';
import { startServer } from '../src/server/start.ts';
import { inBatches, instantIn } from '../src/store/batches.ts';
import { noChanges, saveChanges, STALE } from '../src/store/changes.ts';
import { loadRecords } from '../src/store/records.ts';
import { readResources } from '../test/support/read-resources.ts';
import { scratchFolder } from './support/processes.ts';
import { report } from './support/ratio.ts';

const [given = '100000', databaseUrl = join(scratchFolder(), 'gleaner.db')] = process.argv.slice(2);
const PATIENTS = Number(given);
/** These are read by the extractors, and the rest are copies under other ids and names. */
const ORIGINALS = 500;
const ROUNDS = 7;
const PAGE_LIMIT_MS = 200;

/** Each with the calls that the page makes together. */
const PAGES = {
  'Worklist: due': ['worklist?view=due'],
  'Worklist: smokers with an appointment': ['worklist?view=cessation&order=appointment'],
  'Worklist: everyone, by pack-years': ['worklist?order=pack-years'],
  'Worklist: everyone, last page': [`worklist?offset=${Math.max(0, PATIENTS - 50)}`],
  'Worklist: search': ['worklist?search=opal+mock'],
  'One patient': [`patients/${idOf(0)}`],
  'Review queue': ['reviews'],
  'Surgical quality': ['quality', 'cases'],
  'Cancer deaths': ['deaths'],
  Operations: ['operations'],
};

const settings = loadSettings({
  // Nothing here calls it.
  GLEANER_FHIR_URL: 'http://fhir.invalid',
  GLEANER_DATABASE_URL: databaseUrl,
  GLEANER_WRITE_BACK: 'no',
  GLEANER_PORT: '0',
  GLEANER_LOG_LEVEL: 'warn',
});

const gleaner = await openGleaner(settings);
if ((await loadRecords(gleaner.db, [idOf(0)])).length === 0) {
  await addPatients(gleaner);
  await addCards(gleaner);
} else await gleaner.db.updateTable('patients').set({ summary_due: STALE }).execute();
const rebuilding = await measure(() => refreshSummaries(gleaner));
report('Patients summarised a CPU second', PATIENTS / (rebuilding.cpu / 1000), { atLeast: 2000 });
await gleaner.close();

const server = await startServer(settings, { requiresAuth: false });
for (const [page, paths] of Object.entries(PAGES)) {
  const rounds = [];
  for (let round = 0; round < ROUNDS; round += 1) {
    rounds.push(await measure(() => Promise.all(paths.map((path) => call(path)))));
  }
  report(`${page}, ms`, median(rounds.map(({ wall }) => wall)), { atMost: PAGE_LIMIT_MS });
  report('  of which this process worked', median(rounds.map(({ cpu }) => cpu)));
}
const exporting = await measure(() => call('exports/worklist.csv'));
report('Rows exported a CPU second', PATIENTS / (exporting.cpu / 1000));
const body = inventBatch(PATIENTS / 10);
const uploading = await measure(() => call('uploads', { method: 'POST', body }));
report('Certificates uploaded a CPU second', PATIENTS / 10 / (uploading.cpu / 1000));
await server.close();

function idOf(number: number) {
  return hash('md5', `patient ${number}`);
}

async function addPatients(gleaner: Gleaner) {
  const today = localDay();
  const read = await readResources(gleaner, [
    ...generatePatients(ORIGINALS, 2, today),
    ...doubtfulPatients(today),
  ]);
  const people = [...read.demographics];
  const charts = people.map(([id]) => {
    const own = (item?: { patientId: string }) => item?.patientId === id;
    return JSON.stringify([read.documents, read.facts].map((all) => [...all.values()].filter(own)));
  });
  for (const numbers of inBatches([...Array(PATIENTS).keys()], 2000)) {
    const changes = noChanges();
    for (const number of numbers) {
      const [original, demographics] = people[number % people.length]!;
      const id = idOf(number);
      const chart = charts[number % people.length]!.replaceAll(original, id);
      const [documents, facts] = JSON.parse(chart);
      const name = `${demographics.name}-${id.slice(0, 5)}`;
      changes.demographics.set(id, { ...demographics, name, mrn: `${10_000_000 + number}` });
      for (const document of documents) changes.documents.set(document.reference, document);
      for (const fact of facts) changes.facts.set(fact.reference, fact);
    }
    await saveChanges(gleaner.db, changes);
  }
}

/** A card for each patient in the last month, and an answer to one in five. */
async function addCards({ db }: Gleaner) {
  const topics = Object.keys(TOPICS);
  for (const numbers of inBatches([...Array(PATIENTS).keys()])) {
    const cards = numbers.map((number) => ({
      id: `card-${number}`,
      patient_id: idOf(number),
      topic: topics[number % topics.length]!,
      shown_at: instantIn(-(number / PATIENTS) * 29 * 86_400_000),
    }));
    const feedback = cards
      .slice(0, Math.ceil(cards.length / 5))
      .map(({ id, shown_at, ...card }) => ({
        ...card,
        card_id: id,
        outcome: 'accepted' as const,
        given_at: shown_at,
      }));
    await db.insertInto('cards').values(cards).execute();
    await db.insertInto('feedback').values(feedback).execute();
  }
}

function inventBatch(certificates: number) {
  const chance = seededChance(`${Date.now()}`);
  const rows = Array.from({ length: certificates }, () => {
    const death = inventDeath(chance, 'male', 1);
    return 'causes' in death ? [0, 1, 2].map((line) => death.causes[line]).join() : '';
  });
  return ['cause a,cause b,cause c', ...rows].join('\n');
}

async function call(path: string, init?: RequestInit) {
  const reply = await fetch(`${server.url}/registry/api/${path}`, init);
  const text = await reply.text();
  if (!reply.ok) throw new Error(`${path} answered ${reply.status}: ${text}`);
}

/** In milliseconds. Other work on the machine changes `cpu` far less than `wall`. */
async function measure(work: () => Promise<unknown>) {
  const [start, usage] = [performance.now(), process.cpuUsage()];
  await work();
  const { user, system } = process.cpuUsage(usage);
  return { wall: performance.now() - start, cpu: (user + system) / 1000 };
}

function median(values: number[]) {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)]!;
}
