// GraphML, for Cytoscape's desktop program. Columns are typed, and a missing value is left out so that they stay so.
import { escapeXml } from '../../engine/figures/svg.ts';
import type { Cell, ColumnFacts } from '../../engine/words/tables.ts';
import type { TraitFacts } from '../data/descriptions.ts';
import { columnsOf, readRows, type RowsToExport } from './rows.ts';

const TYPES: Record<ColumnFacts['shown'], string> = {
  text: 'string',
  count: 'int',
  decimal: 'double',
  log10p: 'double',
  p: 'double',
};
const NODE_COLUMNS = {
  name: 'string',
  aliases: 'string',
  chromosome: 'string',
  position_mb: 'double',
  module: 'string',
};
/** Cytoscape's own names for an edge's label and kind; and whether it has a direction, since all must be written with one. */
const EDGE_COLUMNS = { name: 'string', interaction: 'string', arrow: 'boolean' };
/** The first two columns are the edge's ends. */
const ENDS = 2;

function data(keys: string[], cells: (Cell | boolean)[]): string {
  const written = (cell: Cell | boolean, i: number): string =>
    cell === null || cell === '' || (typeof cell === 'number' && !Number.isFinite(cell))
      ? ''
      : `<data key="${keys[i]}">${typeof cell === 'string' ? escapeXml(cell) : cell}</data>`;
  return cells.map(written).join('');
}

function edgeColumns(rows: RowsToExport): [string, string][] {
  return [
    ...Object.entries(EDGE_COLUMNS),
    ...columnsOf(rows)
      .slice(ENDS)
      .map(({ name, shown }): [string, string] => [name, TYPES[shown]]),
  ];
}

export function graphmlOpening(title: string, rows: RowsToExport, nodes: ({ name: string } & TraitFacts)[]): string {
  const keys = (of: string, columns: [string, string][]): string[] =>
    columns.map(([name, type]) => `<key id="${of}_${name}" for="${of}" attr.name="${name}" attr.type="${type}"/>`);
  const nodeKeys = Object.keys(NODE_COLUMNS).map((name) => `node_${name}`);
  const lines = [
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">',
    ...keys('graph', [['name', 'string']]),
    ...keys('node', Object.entries(NODE_COLUMNS)),
    ...keys('edge', edgeColumns(rows)),
    `<graph id="G" edgedefault="directed">${data(['graph_name'], [title])}`,
    ...nodes.map(
      ({ name, aliases, place, module }, i) =>
        `<node id="n${i}">${data(nodeKeys, [name, aliases.join('; '), place?.chromosome ?? null, place?.Mb ?? null, module])}</node>`,
    ),
  ];
  return `${lines.join('\n')}\n`;
}

export const GRAPHML_CLOSING = '</graph>\n</graphml>\n';

/** `nodes` are the traits' names, in the order of the opening. */
export function readGraphmlEdges({ nodes, ...rows }: RowsToExport & { nodes: string[] }): Uint8Array {
  const ids = new Map(nodes.map((name, i) => [name, `n${i}`]));
  const keys = edgeColumns(rows).map(([name]) => `edge_${name}`);
  const kindAt = columnsOf(rows).findIndex(({ name }) => name === 'verdict' || name === 'call');
  const edges = readRows(rows).map(({ pair, cells }) => {
    const kind = String(cells[kindAt]);
    const [source, target] = (kind === 'reactive' ? [cells[1], cells[0]] : cells).slice(0, ENDS).map(String);
    const own = [
      `${source} (${kind}) ${target}`,
      kind,
      /^(supported|suggestive|causal|reactive)$/.test(kind),
      ...cells.slice(ENDS),
    ];
    return `<edge id="e${pair}" source="${ids.get(source)}" target="${ids.get(target)}">${data(keys, own)}</edge>\n`;
  });
  return new TextEncoder().encode(edges.join(''));
}
