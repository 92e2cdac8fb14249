import * as chart from '../../support/chart.ts';
import { monthsAgo, note, pathologyReport, yearsAgo } from '../../support/chart.ts';
import { startClinic, topicOf, type Clinic } from '../../support/service.ts';
import { expectValid } from '../../support/validate.ts';

let clinic: Clinic;
beforeAll(async () => {
  clinic = await startClinic({ GLEANER_SMART_CLIENT_ID: 'gleaner-app' });
});
afterAll(() => clinic.close());

const HEAVY = 'Current smoker, 1 ppd for 35 years.';
const withNote = (text: string, details = {}) => clinic.admit((id) => [note(id, text)], details);

test('screeningDue shows the rule, the arithmetic, the words, the last CT and the gaps', async () => {
  const id = clinic.admit((subject) => [
    note(subject, 'Smokes 1 ppd, 17 pack-years.', { date: yearsAgo(6) }),
    note(subject, 'Still smokes 1 ppd. 12 pack-years.', { date: yearsAgo(1) }),
    note(subject, { contentType: 'audio/mpeg', data: 'AAECAw==' }),
    chart.procedure(subject, undefined, { date: yearsAgo(3) }),
  ]);
  const card = await clinic.card(id);
  expect(card).toMatchObject({
    summary: expect.stringMatching(
      /^Lung cancer screening is due: age 62, 2[12] pack-years, current smoker$/,
    ),
    indicator: 'info',
    selectionBehavior: 'any',
    links: [{ type: 'smart', url: `${clinic.url}/app/launch` }],
  });
  expect(card.detail.split('\n')).toEqual(
    expect.arrayContaining([
      '**USPSTF 2021:** age 50–80, 20 or more pack-years, smoked less than 15 years ago.',
      expect.stringMatching(
        /^- \*\*Pack-years:\*\* [\d.]+ = 17 by [\d-]+ \+ [\d.]+ since \(1 pack a day × [\d.]+ years\)/,
      ),
      expect.stringContaining(`” (Progress note, ${yearsAgo(6)})`),
      `- **Last chest CT:** ${yearsAgo(3)}`,
      '- **Conflict:** a later record gives a lower total, 12; the highest stands',
      expect.stringContaining('- **Could not be read:** 1 document.'),
    ]),
  );
  expect(card.overrideReasons.map(({ code }) => code)).toEqual([
    'declined',
    'doneElsewhere',
    'notFit',
    'historyWrong',
  ]);
  const [{ resource: order }] = card.suggestions[0].actions;
  expect(order).toMatchObject({ status: 'draft', subject: { reference: `Patient/${id}` } });
  expectValid(order);
});

test('ages 78 to 80 get a note on Medicare', async () => {
  expect((await clinic.card(withNote(HEAVY, { age: 78 }))).detail).toContain('Medicare covers');
  expect((await clinic.card(withNote(HEAVY, { age: 77 }))).detail).not.toContain('Medicare');
});

test('smokingHistoryNeeded names the missing fact', async () => {
  const card = await clinic.card(withNote('Current smoker.'));
  expect([topicOf(card), card.summary]).toEqual([
    'smokingHistoryNeeded',
    expect.stringMatching(/: pack-years$/),
  ]);
});

test('text from the chart cannot become Markdown, a link or an image', async () => {
  const type = { text: '![x](https://bad.example/i.png) <img src=x>\n# www.bad.example' };
  const id = clinic.admit((subject) => [note(subject, 'Smokes *[a](b)* 1 ppd.', { type })]);
  const { detail } = await clinic.card(id);
  const live = detail.replace(/\\./g, '').replace(/\*\*[\w -]+(?: \([\w ]+\))?:\*\*/g, '');
  expect(detail).toContain('img src');
  expect(live).not.toMatch(/[[\]<>*!#`]|:\/\/|www\.\w/);
});

test('R13: a recorded "no" and a smoking husband give no card', async () => {
  const text = 'Tobacco screening done. Smoker: No. Husband smokes, 40 pack-years.';
  const id = clinic.admit((subject) => [
    note(subject, text),
    chart.recordedStatus(subject, 'never'),
  ]);
  expect(await clinic.card(id)).toBeUndefined();
  await clinic.synced(id);
  expect(clinic.written(id)).toEqual([]);
});

test('a patient who opens their own chart gets no card', async () => {
  const id = withNote(HEAVY);
  expect(await clinic.card(id, { context: { userId: `Patient/${id}` } })).toBeUndefined();
});

describe('the order check', () => {
  function check(id: string, draft = {}) {
    const resource = { ...chart.order(id), status: 'draft', ...draft };
    const context = { draftOrders: { resourceType: 'Bundle', entry: [{ resource }] } };
    return clinic.card(id, { hook: 'order-sign', context }, 'lung-screening-order');
  }

  test.each([
    [HEAVY, 62, undefined],
    [HEAVY, 45, 'Lung screening criteria are not met: age 45 is under 50'],
    ['Never smoked.', 62, 'Lung screening criteria are not met: the chart says no smoking'],
    [
      'Quit smoking in 1990, 8 pack-years.',
      62,
      'Lung screening criteria are not met: under 20 pack-years; quit 15 or more years ago',
    ],
    [
      'Knee pain.',
      62,
      'The chart does not show the lung screening criteria. Needed: smoking status',
    ],
  ])('%s at %i', async (text, age, summary) => {
    expect((await check(withNote(text, { age })))?.summary).toBe(summary);
  });

  test('other orders are left alone', async () => {
    const diagnostic = { code: chart.CONCEPTS.chestCt };
    expect(await check(withNote('Never smoked.'), diagnostic)).toBeUndefined();
  });

  test('the draft itself is not an earlier order', async () => {
    const id = clinic.admit((subject) => [
      note(subject, HEAVY),
      chart.order(subject, undefined, { id: 'saved' }),
    ]);
    expect(await check(id, { id: 'saved' })).toBeUndefined();
    expect((await check(id)).summary).toContain('already on order');
  });

  test("next year's scan may be ordered early", async () => {
    const id = clinic.admit((subject) => [
      note(subject, HEAVY),
      chart.procedure(subject, undefined, { date: monthsAgo(11) }),
    ]);
    expect((await check(id)).summary).toContain(`had a chest CT on ${monthsAgo(11)}`);
    expect(await check(id, { occurrenceDateTime: monthsAgo(-2) })).toBeUndefined();
  });
});

test.each([
  ['Smokes 1 ppd.', monthsAgo(2), {}, 'cessationOffer'],
  ['Smokes 1 ppd.', monthsAgo(2), { age: 25 }, 'cessationOffer'],
  ['Smokes 1 ppd.', yearsAgo(12), {}, undefined],
  ['Smokes 1 ppd.', monthsAgo(2), { deceasedBoolean: true }, undefined],
  ['Former smoker.', monthsAgo(2), {}, undefined],
])('cessation: %s on %s, %j', async (text, date, details, topic) => {
  const id = clinic.admit((subject) => [note(subject, text, { date })], details);
  expect(topicOf(await clinic.card(id, {}, 'tobacco-cessation'))).toBe(topic);
});

describe('the prostate summary', () => {
  const summary = (...texts: string[]) => {
    const reports = (id) =>
      texts.map((text, age) =>
        pathologyReport(id, `DIAGNOSIS: Prostate, ${text}`, { date: yearsAgo(age) }),
      );
    return clinic.card(clinic.admit(reports), {}, 'prostate-pathology');
  };

  test('leads with the prostatectomy, and quotes each value', async () => {
    const card = await summary(
      'radical prostatectomy: adenocarcinoma, Gleason 4+3=7. Margins negative. pT3a pN0',
      'needle biopsy: adenocarcinoma, Gleason 3+3=6.',
    );
    expect(card.summary).toBe(
      `Prostatectomy, ${yearsAgo(0)}: Gleason 4+3=7, grade group 3, pT3a pN0, margin negative`,
    );
    expect(card.detail).toContain(
      `- **Tumour:** pT3a\n  - “pT3a” (Pathology report, ${yearsAgo(0)})`,
    );
    expect(card.detail).toContain(`**Prostate biopsy, ${yearsAgo(1)}**\n\n- **Gleason:** 3+3=6`);
  });

  test('keeps a doubtful value out of the headline', async () => {
    const card = await summary('radical prostatectomy: adenocarcinoma, Gleason 4+3=9. pT3a');
    expect(card.summary).toMatch(/: pT3a, .*some values need review$/);
    expect(card.detail).toContain('**Gleason (needs review):**');
  });

  test('is absent without a report', async () => {
    expect(await summary()).toBeUndefined();
  });
});
