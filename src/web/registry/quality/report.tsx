import type { ReactNode } from 'react';
import type { QualityView, ShareView } from '../../../server/registry/routes/quality.ts';
import { formatCount, formatPercent, formatWhole } from '../../lib/format.ts';
import { Panel } from '../../ui/layout.tsx';
import { Table, type Column } from '../../ui/table.tsx';
import { CountChart } from '../parts/count-chart.tsx';
import { Figures, type Figure } from '../parts/figures.tsx';
import { RateChart } from './rate-chart.tsx';

type Group = QualityView['bySurgeon'][number];

export function Report({ report }: { readonly report: QualityView }): ReactNode {
  const { bySurgeon, byYear, grades, stages } = report;
  const toCounts = (all: typeof grades): { label: string; count: number }[] =>
    all.map(({ label, cases }) => ({ label, count: cases }));
  return (
    <>
      <Figures figures={headlines(report)} />
      <div className="columns level">
        <Panel title="Positive margins by surgeon">
          <RateChart groups={bySurgeon} isSideways />
          <Rates title="Surgeon" groups={bySurgeon} />
        </Panel>
        <Panel title="Positive margins by year">
          <RateChart groups={byYear} />
          <Rates title="Year" groups={byYear} />
        </Panel>
      </div>
      <small>
        Ranges are 95% confidence intervals. A margin that is missing, indeterminate or waiting for
        review is unknown, and is in no rate. Rates are adjusted for nothing but stage: read the
        reports before drawing a conclusion about a surgeon.
      </small>
      <div className="columns">
        <Panel title="Grade group">
          <CountChart label="Cases by grade group" counts={toCounts(grades)} />
        </Panel>
        <Panel title="Tumour stage">
          <CountChart label="Cases by tumour stage" counts={toCounts(stages)} />
        </Panel>
      </div>
    </>
  );
}

function headlines({ overall, documented, needsReview }: QualityView): Figure[] {
  const measures = (['grade', 'stage', 'margin'] as const).map(
    (measure) => `${measure} ${percentOf(documented[measure])}`,
  );
  const margins = (['pT2', 'pT3'] as const).map((stage) => ({
    label: `Positive margins, ${stage}`,
    value: percentOf(overall[stage]),
    note: detailOf(overall[stage]),
  }));
  return [
    {
      label: 'Prostatectomies',
      value: formatWhole(overall.cases),
      note: `${formatCount(overall.unknown, 'unknown margin')}, ${formatWhole(needsReview)} to review`,
    },
    ...margins,
    {
      label: 'Reports with all three measures',
      value: percentOf(documented.all),
      note: measures.join(', '),
    },
  ];
}

function Rates({ title, groups }: { title: string; groups: readonly Group[] }): ReactNode {
  const rate = (heading: string, key: 'all' | 'pT2' | 'pT3'): Column<Group> => ({
    title: heading,
    cell: (group) => (
      <>
        {percentOf(group[key])}
        <small className="line unbroken">{detailOf(group[key])}</small>
      </>
    ),
  });
  const columns: Column<Group>[] = [
    {
      title,
      cell: ({ label, cases, unknown }) => (
        <>
          {label}
          <small className="line">
            {formatCount(cases, 'case')}
            {unknown > 0 && `, ${formatWhole(unknown)} unknown`}
          </small>
        </>
      ),
    },
    rate('pT2', 'pT2'),
    rate('pT3', 'pT3'),
    rate('All stages', 'all'),
  ];
  return (
    <Table
      label={`Rates by ${title.toLowerCase()}`}
      columns={columns}
      rows={groups}
      keyOf={({ id }) => id ?? ''}
      empty="No cases."
    />
  );
}

function percentOf({ rate }: ShareView): string {
  return rate ? formatPercent(rate.value) : '–';
}

function detailOf({ count, of, rate }: ShareView): string {
  if (!rate) return 'no known margin';
  const interval = `${Math.round(rate.low * 100)}–${Math.round(rate.high * 100)}%`;
  return `${formatWhole(count)}/${formatWhole(of)} (${interval})`;
}
