import type { MarkupHandler } from './markup.ts';

export function tagSet(names: string): ReadonlySet<string> {
  return new Set(names.split(' '));
}

const VOID = tagSet('area base br col embed hr img input link meta param source track wbr');
/** Text after a stray `</body>` still shows in a browser. */
const IGNORED = tagSet('html head body form');
const TABLE_PARTS = tagSet('table thead tbody tfoot tr td th');

/** For each tag, the open elements that it ends, and the container that it does not look past. */
const IMPLIED_ENDS = new Map<string, readonly [ends: string[], within: string[]]>([
  ['tr', [['tr', 'td', 'th'], ['table']]],
  ['td', [['td', 'th'], ['table']]],
  ['th', [['td', 'th'], ['table']]],
  ['li', [['li'], ['ul', 'ol', 'table']]],
  ['dt', [['dt', 'dd'], ['dl']]],
  ['dd', [['dt', 'dd'], ['dl']]],
  ['p', [['p'], ['table']]],
  ['div', [['p'], ['table']]],
  ['option', [['option'], ['select']]],
]);

/** Supplies the end tags that HTML lets a writer leave out, in constant time at any depth. */
export function balanceHtml(handler: MarkupHandler): MarkupHandler {
  const stack: string[] = [];
  const depthsByName = new Map<string, number[]>();
  const depthOf = (name: string): number => depthsByName.get(name)?.at(-1) ?? -1;

  function closeWithin(name: string, containers: readonly string[]): void {
    const depth = depthOf(name);
    if (depth < 0 || containers.some((container) => depthOf(container) > depth)) return;
    for (const closed of stack.splice(depth).reverse()) {
      depthsByName.get(closed)?.pop();
      handler.close(closed);
    }
  }

  return {
    open(name, attributes) {
      if (IGNORED.has(name)) return;
      const [ends, within] = IMPLIED_ENDS.get(name) ?? [[], []];
      for (const ended of ends) closeWithin(ended, within);
      handler.open(name, attributes);
      if (VOID.has(name)) return handler.close(name);
      depthsByName.getOrInsert(name, []).push(stack.push(name) - 1);
    },
    close(name) {
      // A browser breaks the line at these even when nothing opened them.
      if ((name === 'br' || name === 'p') && depthOf(name) < 0) {
        handler.open(name, new Map());
        handler.close(name);
      }
      closeWithin(name, TABLE_PARTS.has(name) ? ['table'] : ['table', 'td', 'th']);
    },
    text: (text) => handler.text(text),
  };
}
