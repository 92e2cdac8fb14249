import type { ReactNode } from 'react';

export interface Figure {
  readonly label: string;
  readonly value: string;
  readonly note?: string;
}

/** A page's headline numbers. */
export function Figures({ figures }: { readonly figures: readonly Figure[] }): ReactNode {
  return (
    <dl className="figures">
      {figures.map(({ label, value, note }) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd className="figure">{value}</dd>
          {note && <dd>{note}</dd>}
        </div>
      ))}
    </dl>
  );
}
