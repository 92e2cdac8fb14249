import { columnKey } from '../../../formats/table/columns.ts';
import { formatCsv } from '../../../formats/table/format-csv.ts';
import { nameOf, placeOf, type Item, type Result, type Sheet } from '../item.ts';
import { findingCells, findingColumns, type Contents } from './csv-columns.ts';
import type { Writer, WriterSetup } from './writer.ts';

/** The input's own cells, and ours. */
type Entry = [own: Record<string, unknown>, found: Record<string, string | undefined>];

const ROWS_AT_A_TIME = 1000;

/**
 * The input's own columns, then the findings. One CSV file of certificates streams through;
 * otherwise the columns are known only at the end, and the rows wait without their documents' text.
 */
export function createCsvWriter({ hasOneInput }: WriterSetup): Writer {
  const ownColumns = new Set<string>();
  const contents: Contents = { documents: false, certificates: false };
  /** As JSON, which is small and holds no reference into a document's text. */
  const waiting: string[] = [];
  let sheet: Sheet | undefined;
  let hasHeader = false;

  function take(result: Result): Entry {
    const { item } = result;
    const own = ownCells(item, hasOneInput);
    sheet ??= item.sheet;
    if (!hasHeader) for (const name of namesOf(own, item)) ownColumns.add(name);
    contents.certificates ||= item.sheet?.holdsCertificates ?? false;
    if (item.source)
      contents[item.source.kind === 'death-certificate' ? 'certificates' : 'documents'] = true;
    return [own, findingCells(result)];
  }

  function format(entries: readonly Entry[]): string {
    const [own, found] = [[...ownColumns], findingColumns(contents)];
    const rows = entries.map(([cells, findings]) => [
      ...own.map((name) => (Object.hasOwn(cells, name) ? cellText(cells[name]) : '')),
      ...found.map((name) => findings[name]),
    ]);
    const { delimiter, byteOrderMark } = sheet?.dialect ?? {};
    if (hasHeader) return formatCsv(rows, delimiter);
    hasHeader = true;
    const header = [...own, ...found.map((name) => apartFrom(own, name))];
    return (byteOrderMark ? '\ufeff' : '') + formatCsv([header, ...rows], delimiter);
  }

  return {
    write(results) {
      const entries = results.map(take);
      if (hasOneInput && sheet?.holdsCertificates) return format(entries);
      for (const entry of entries) waiting.push(JSON.stringify(entry));
      return '';
    },
    *end() {
      while (waiting.length > 0 || !hasHeader) {
        yield format(waiting.splice(0, ROWS_AT_A_TIME).map((json) => JSON.parse(json) as Entry));
      }
    },
  };
}

/** A clinical document's text is left out: it is long, and the evidence quotes what matters. */
function ownCells(item: Item, hasOneInput: boolean): Record<string, unknown> {
  const { cells, textColumn, resource, source } = item;
  if (!cells) {
    const patient = resource?.patientId ? { patient: resource.patientId } : {};
    const date = resource?.date ? { date: resource.date } : {};
    const place = hasOneInput ? {} : { source: placeOf(item) };
    return item.sheet ? place : { id: nameOf(item), ...patient, ...date, ...place };
  }
  const omitted = source?.kind === 'death-certificate' ? undefined : textColumn;
  const kept = Object.entries(cells).filter(([name]) => name !== omitted);
  const needsPlace = !hasOneInput || kept.length === 0;
  const place = needsPlace
    ? [[apartFrom(Object.keys(cells), 'source'), placeOf(item)] as const]
    : [];
  return Object.fromEntries([...place, ...kept]);
}

/** An object lists a name such as "2" first, wherever its column stood. */
function namesOf(own: Record<string, unknown>, { sheet }: Item): string[] {
  const inOrder = sheet?.header.filter((name) => Object.hasOwn(own, name)) ?? [];
  return [...inOrder, ...Object.keys(own)];
}

/** The registry may have a "causeCode" of its own. */
function apartFrom(taken: readonly string[], name: string): string {
  const isTaken = taken.some((each) => columnKey(each) === columnKey(name));
  return isTaken ? apartFrom(taken, `${name} (Gleaner)`) : name;
}

function cellText(value: unknown): string {
  if (typeof value === 'string') return value;
  return value === null ? '' : JSON.stringify(value);
}
