import type { ReactNode } from 'react';
import { Button } from '../../ui/controls.tsx';

export interface Named {
  readonly patientId: string | null;
  readonly name: string | null;
  readonly mrn: string | null;
}

export function nameOf({ name, patientId }: Named): string {
  return name ?? (patientId ? `Patient ${patientId}` : 'Uploaded certificate');
}

export function nameWithMrn(named: Named): string {
  return [nameOf(named), named.mrn].filter(Boolean).join(' · ');
}

interface SubjectProps {
  readonly name: string;
  readonly facts: readonly (string | null | undefined)[];
  readonly onOpen: () => void;
}

/** The first cell of a row: whom it is about, and the way to its evidence. */
export function Subject({ name, facts, onOpen }: SubjectProps): ReactNode {
  return (
    <>
      <Button look="link" onClick={onOpen}>
        {name}
      </Button>
      <small className="line">{facts.filter(Boolean).join(' · ')}</small>
    </>
  );
}
