import { useState, type ReactNode } from 'react';
import { formatCount } from '../../lib/format.ts';
import { useAction } from '../../lib/use-action.ts';
import { Button } from '../../ui/controls.tsx';
import { Failure, Notice } from '../../ui/states.tsx';
import { download, type Query } from '../api.ts';

interface ExportProps {
  readonly file: string;
  readonly filter?: Query;
  readonly children?: string;
}

export function ExportButton({
  file,
  filter = {},
  children = 'Export CSV',
}: ExportProps): ReactNode {
  const { run, isBusy, error } = useAction();
  const [leftOut, setLeftOut] = useState(0);
  const save = async (): Promise<void> => {
    const headers = await download(file, filter);
    setLeftOut(Number(headers.get('gleaner-left-out')));
  };
  return (
    <>
      <Failure error={error} />
      {leftOut > 0 && (
        <Notice tone="warning">
          The file lacks {formatCount(leftOut, 'document')} that changed or could not be fetched.
        </Notice>
      )}
      <Button aria-busy={isBusy} onClick={() => run(save)}>
        {isBusy ? 'Exporting…' : children}
      </Button>
    </>
  );
}
