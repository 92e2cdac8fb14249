import type { ReactNode } from 'react';
import type { QualityView } from '../../../server/registry/routes/quality.ts';
import { Panel } from '../../ui/layout.tsx';
import { Empty, WhenLoaded } from '../../ui/states.tsx';
import { ExportButton } from '../parts/export-button.tsx';
import { Select } from '../parts/filters.tsx';
import { useView } from '../use-list.ts';
import { usePlace } from '../use-place.ts';
import { Cases } from './cases.tsx';
import { Report } from './report.tsx';

export default function SurgicalQuality(): ReactNode {
  const { get, set } = usePlace();
  const filter = { surgeon: get('surgeon'), fromYear: get('fromYear'), toYear: get('toYear') };
  const loaded = useView<QualityView>('quality', filter);
  const { surgeons = [], years = [] } = loaded.latest?.choices ?? {};
  const yearChoices = years.map((year) => ({ value: `${year}`, label: `${year}` }));
  const select = (
    name: keyof typeof filter,
    label: string,
    any: string,
    choices = yearChoices,
  ): ReactNode => (
    <Select
      label={label}
      choices={[{ value: '', label: any }, ...choices]}
      value={filter[name]}
      onChange={(value) => set(name, value)}
    />
  );
  const isFiltered = Object.values(filter).some(Boolean);
  return (
    <>
      <Panel
        title="Radical prostatectomy"
        actions={
          <ExportButton file="margins.csv" filter={filter}>
            Export rates as CSV
          </ExportButton>
        }
      >
        <div className="row bottom">
          {select('surgeon', 'Surgeon', 'All surgeons', [...surgeons])}
          {select('fromYear', 'From', 'Earliest')}
          {select('toYear', 'To', 'Latest')}
        </div>
        {loaded.data?.overall.cases === 0 && (
          <Empty>
            {isFiltered
              ? 'No prostatectomy matches these filters.'
              : 'Gleaner has read no prostatectomy report yet.'}
          </Empty>
        )}
      </Panel>
      <WhenLoaded loaded={loaded}>
        {(report) =>
          report.overall.cases > 0 && (
            <>
              <Report report={report} />
              <Cases filter={filter} onChange={loaded.reload} />
            </>
          )
        }
      </WhenLoaded>
    </>
  );
}
