// Where genes lie, from a genome annotation: GTF, GFF3 or BED.
import type { GeneTable } from '../study/tables.ts';
import { UserError } from '../words/userError.ts';
import { quoted } from './grid.ts';
import { checkLimit, MOST_ROWS } from './limits.ts';
import { chromosomeName, PER_MB } from './mapTable.ts';
import type { Part } from './part.ts';
import type { Source } from './source.ts';
import { detached, eachLine } from './text.ts';
import { Complaints } from './variants.ts';

export const NOT_A_FEATURE = /^(#|track\b|browser\b)/;

interface Feature {
  chromosome: string;
  start: string;
  end: string;
  id: string;
  /** Asked for once a gene, as it costs more than all the rest. */
  names: () => string[];
}

/** A gene spans all of its features on one chromosome. `featureOf` gives a reason for a line that is malformed. */
async function readFeatures(
  source: Source,
  format: string,
  featureOf: (line: string) => Feature | string | null,
): Promise<Part> {
  const { file } = source;
  const genes = new Map<string, { names: string[]; chromosome: string | null; start: number; end: number }>();
  const complaints = new Complaints(file);
  let sequences = false;
  await eachLine(source, (line, row) => {
    sequences ||= line.startsWith('##FASTA');
    const feature = sequences || NOT_A_FEATURE.test(line) ? null : featureOf(line);
    if (feature === null) return;
    if (typeof feature === 'string')
      return complaints.add(row, undefined, feature, `Check that this is a whole ${format} file.`);
    const [start, end] = [Number(feature.start), Number(feature.end)];
    if (!/^\d+ \d+$/.test(`${feature.start} ${feature.end}`) || start > end)
      return complaints.add(
        row,
        undefined,
        `${quoted(feature.start)} and ${quoted(feature.end)} are not a start and an end.`,
        'Correct them.',
      );
    const key = `${feature.chromosome}\t${feature.id}`;
    const gene = genes.get(key);
    if (gene) [gene.start, gene.end] = [Math.min(gene.start, start), Math.max(gene.end, end)];
    else
      genes.set(detached(key), {
        names: feature.names().map(detached),
        chromosome: chromosomeName(feature.chromosome),
        start,
        end,
      });
    checkLimit(file, genes.size, MOST_ROWS, 'genes');
  });
  complaints.throwIfAny();
  if (genes.size === 0)
    throw new UserError({ file, message: 'It lists no genes.', remedy: 'Check that this is the right file.' });
  const entries = Array.from(genes.values(), ({ names, chromosome, start, end }): GeneTable['entries'][number] => ({
    names,
    chromosome,
    cM: null,
    Mb: (start + end) / 2 / PER_MB.bp,
  }));
  return { file, format, tables: [{ kind: 'genes', file, notes: [], entries }] };
}

function attribute(key: string): (attributes: string) => string | undefined {
  const pattern = new RegExp(`(?:^|; ?)${key}[ =]"?([^";]+)`);
  return (attributes) => pattern.exec(attributes)?.[1];
}
const [GENE_ID, VERSION, GENE_NAME, ID, NAME] = ['gene_id', 'gene_version', '(?:gene_name|gene)', 'ID', 'Name'].map(
  attribute,
);

export function readGtf(source: Source): Promise<Part> {
  return readFeatures(source, 'GTF or GFF3', (line) => {
    const [chromosome, , type, start, end, , , , attributes] = line.split('\t') as (string | undefined)[];
    if (attributes === undefined) return 'This line has fewer than nine columns.';
    const id = GENE_ID(attributes) ?? (type!.endsWith('gene') ? ID(attributes) : undefined);
    if (id === undefined) return null;
    // A count table may name a gene with its version or without.
    const names = (): string[] => [
      id.replace(/(?<=^ENS\w+)\.\d+$/, ''),
      VERSION(attributes) ? `${id}.${VERSION(attributes)}` : id,
      GENE_NAME(attributes) ?? NAME(attributes) ?? '',
    ];
    return { chromosome: chromosome!, start: start!, end: end!, id, names };
  });
}

export function readGeneBed(source: Source): Promise<Part> {
  return readFeatures(source, 'BED', (line) => {
    const [chromosome, start, end, id] = line.trim().split(line.includes('\t') ? '\t' : / +/);
    return id ? { chromosome, start, end, id, names: () => [id] } : 'This line has no fourth column to name its gene.';
  });
}
