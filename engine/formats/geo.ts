// GEO's series matrices and curated data sets (GDS).
import { UserError } from '../words/userError.ts';
import { readLines } from './delimited.ts';
import { allColumns, bodyRows, columnCells, type Grid } from './grid.ts';
import { layOut, type Sheet } from './layout.ts';
import { Line } from './line.ts';
import type { TableChoices } from './options.ts';
import type { Part } from './part.ts';
import type { Source } from './source.ts';
import { readTraitColumns } from './traitTable.ts';

type Characteristics = Map<string, Map<string, string>>;

/** A series lists each sample's own title, and its characteristics as key: value, in any order. */
function ofSeries(lines: Line[], samples: string[]): Characteristics {
  const found: Characteristics = new Map();
  const accessions =
    lines
      .find((line) => line.at(0) === '!Sample_geo_accession')
      ?.cells()
      .slice(1) ?? samples;
  for (const line of lines) {
    const isTitle = line.at(0) === '!Sample_title';
    if (!isTitle && line.at(0) !== '!Sample_characteristics_ch1') continue;
    accessions.forEach((sample, i) => {
      const [, key, value = ''] = isTitle
        ? ['', 'title', line.at(i + 1)]
        : (/^([^:]+):(.*)/.exec(line.at(i + 1)) ?? []);
      if (key)
        found.set(key.toLowerCase(), (found.get(key.toLowerCase()) ?? new Map<string, string>()).set(sample, value));
    });
  }
  return found;
}

/** A data set lists the samples of each subset, such as gender = female. */
function ofDataSet(lines: Line[]): Characteristics {
  const found: Characteristics = new Map();
  let subset: Partial<Record<string, string>> = {};
  for (const { text } of lines) {
    const [, field, content] = /^!subset_(\w+) = (.*)/.exec(text) ?? [];
    subset = field ? { ...subset, [field]: content } : {};
    const { type, description, sample_id } = subset;
    if (!type || !description) continue;
    for (const sample of sample_id?.split(',') ?? []) found.getOrInsert(type, new Map()).set(sample, description);
  }
  return found;
}

function asGrid(file: string, characteristics: Characteristics, samples: string[]): Grid {
  const rows = [
    ['sample', ...characteristics.keys()],
    ...samples.map((sample) => [sample, ...characteristics.values().map((values) => values.get(sample) ?? '')]),
  ];
  return layOut({ file, lines: rows.map((cells, i) => new Line(i + 1, cells)) }, { headerRow: 1, decimal: 'point' });
}

function checkComplete({ file, lines }: Sheet, tableRows: number): void {
  const has = (ending: string): boolean => lines.some(({ text }) => text.startsWith('!') && text.endsWith(ending));
  if (has('_table_begin') && !has('_table_end'))
    throw new UserError({ file, message: 'The file stops before the end of its table.', remedy: 'Download it again.' });
  if (tableRows > 1) return;
  throw new UserError({
    file,
    message: 'This GEO file describes its samples but holds no values, as is usual for RNA-seq.',
    remedy: "Import the count table from the series' supplementary files.",
  });
}

export async function readGeo(source: Source, choices: TableChoices, opening: string): Promise<Part> {
  const { file } = source;
  const sheet = await readLines(source, /^"?![a-z_]+"?([,;])/i.exec(opening)?.[1] ?? '\t');
  const { about = [], table = [] } = Object.groupBy(sheet.lines, ({ text }) =>
    /^[!^#]/.test(text) ? 'about' : 'table',
  );
  checkComplete(sheet, table.length);
  return {
    file,
    format: 'GEO',
    grid: layOut({ ...sheet, lines: table }, { headerRow: table[0].number, ...choices }),
    rules: { role: 'traits', samplesIn: 'columns', columns: { title: 'group' } },
    amend(tables, rules, problems) {
      const ids = [...new Set(tables.flatMap((own) => ('samples' in own ? own.samples : [])))];
      const grid = asGrid(file, new Map([...ofSeries(about, ids), ...ofDataSet(about)]), ids);
      const samples = { grid, ids: columnCells(grid, 0), numbered: false, rows: bodyRows(grid), annotationRows: [] };
      const columns = allColumns(grid).filter(
        (column) => column > 0 && rules.columns?.[grid.header[column]] !== 'ignore',
      );
      // Characteristics are free text, such as "12 weeks", so one that does not read as numbers is a group.
      const doubts: typeof problems = [];
      const read = readTraitColumns({ ...samples, columns }, { ...rules, role: 'covariates' }, doubts);
      const groups = Object.fromEntries(grid.header.map((name) => [name, 'group'] as const));
      return [
        ...tables,
        ...(doubts.length === 0 ? read : readTraitColumns({ ...samples, columns }, { columns: groups }, problems)),
      ];
    },
  };
}
