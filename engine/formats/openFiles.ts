// Recognises each file's format from its first bytes, and hands it to that format's reader.
import { UserError } from '../words/userError.ts';
import { readLines } from './delimited.ts';
import { readGeneBed, readGtf, NOT_A_FEATURE } from './geneModels.ts';
import { GENO_DIRECTIVE, readGeno, readTraitExport, TRAIT_HEADER } from './geneNetwork.ts';
import { readGeo } from './geo.ts';
import { readHapMap, readTasselTraits } from './hapmap.ts';
import { layOut } from './layout.ts';
import { LARGEST_STREAM_BYTES } from './limits.ts';
import type { FileChoices, TableChoices } from './options.ts';
import { choicesFor, partsOrProblems, type Part } from './part.ts';
import { readBed, readBim, readFam, readPlinkTable } from './plink.ts';
import { readBytes, type Source } from './source.ts';
import { decodeText } from './text.ts';
import { readVcf } from './vcf.ts';

const OPENING_BYTES = 2 ** 16;
const TEXT_TABLE = 'Text table';

/** By the first bytes, or else the name: what it is, and the way out. */
const UNSUPPORTED: [RegExp, string, string][] = [
  [/^d0cf11e0/, 'an old .xls workbook, or one with a password', 'Save it as .xlsx or CSV, without a password.'],
  [/^6c1b(?!01)/, 'a PLINK 2 .pgen, or a .bed that lists sample by sample', 'Convert it with plink --make-bed.'],
  [/^42434602/, 'a BCF file', 'Convert it with bcftools view.'],
  [/^(425a683\d31|fd377a58|28b52ffd|377abcaf|52617221)/, 'packed other than with gzip or zip', 'Unpack it first.'],
  [/^(52445[8a]3\d0a|580a0000)/, "one of R's own data files", 'Write its tables with write.csv.'],
  [/^53514c69746520/, 'a database, perhaps a Lodestone project', 'Open a project instead of importing it.'],
  [/\.ped(\.gz)?$/i, 'a PLINK .ped', 'Convert it with plink --make-bed.'],
  [/_family\.soft(\.gz)?$/i, 'a GEO family file', "Download the series' matrix file instead."],
  [/\.(ods|numbers|xlsb|docx)$/i, "another program's document", 'Save it as .xlsx or CSV.'],
];

/** By their first line: Salmon, kallisto, RSEM, STAR, and HTSeq, which has no header. */
const ONE_SAMPLE =
  /^(Name\tLength\tEffectiveLength\tTPM|target_id\tlength\teff_length|\w+_id\t\S+\tlength\teffective_length|N_unmapped\t\d+\t|(ENS[A-Z]*[GT]\d+\S*|0610\w+|A1BG)\t\d+\r?\n)/;

type Reader = (source: Source, choices: TableChoices, opening: string) => Promise<Part>;

function readerFor(file: string, opening: string): Reader {
  const first = opening.split(/[\r\n]+/, 5000).find((line) => line.trim() && !NOT_A_FEATURE.test(line)) ?? '';
  const named = (ending: string): boolean => new RegExp(`\\.${ending}(\\.gz)?$`, 'i').test(file);
  if (/^\s*(##fileformat=VCF|#CHROM\tPOS\tID\tREF)/i.test(opening)) return readVcf;
  if (/^\s*"?(!Series_|!Sample_|\^DATA(BASE|SET))/.test(opening)) return readGeo;
  if (GENO_DIRECTIVE.test(opening)) return readGeno;
  if (TRAIT_HEADER.test(opening)) return readTraitExport;
  if (/^ *"?rs[#.]?["\s,;|]+alleles["\s,;|]+chrom["\s,;|]+pos["\s,;|]+strand/im.test(opening)) return readHapMap;
  if (/^ *"?<Trait>/im.test(opening)) return readTasselTraits;
  if (/^ *"?#?FID["\s,;|]+IID\b/im.test(opening)) return readPlinkTable;
  if (named('bim')) return readBim;
  if (named('fam')) return readFam;
  if (/^([^\t]*\t){3}\d+\t\d+\t[^\t]*\t[-+.?]\t[^\t]*\t\w+[ =]/.test(first)) return readGtf;
  const bed = (named('bed') || /^chr[^\sio]/i.test(first)) && /^\S+\s+\d+\s+\d+(\s|$)/.test(first);
  if (bed && first.split('\t').length <= 12) return readGeneBed;
  return async (source, choices) => ({ file, format: TEXT_TABLE, grid: layOut(await readLines(source), choices) });
}

/** A file's way of being read. One that `leads` may name others, and so goes first. */
interface Plan {
  leads?: boolean;
  read(source: Source): Promise<Part | Part[]>;
}

async function planFor(source: Source, choices: FileChoices, inArchive: boolean): Promise<Plan> {
  const { file } = source;
  const bytes = (await readBytes(source, LARGEST_STREAM_BYTES, OPENING_BYTES)).subarray(0, OPENING_BYTES);
  const start = Array.from(bytes.subarray(0, 8), (byte) => byte.toString(16).padStart(2, '0')).join('');
  const [, what, remedy] = UNSUPPORTED.find(([sign]) => sign.test(sign.source.startsWith('^') ? start : file)) ?? [];
  if (what) throw new UserError({ file, message: `This is ${what}, which cannot be imported.`, remedy });
  const own = choicesFor(source, choices);
  if (start.startsWith('6c1b01')) return { leads: true, read: (led) => readBed(led, own) };
  if (/^504b0(304|506)/.test(start)) {
    const entries = await source.entries();
    if (!entries)
      throw new UserError({ file, message: 'This archive is inside another.', remedy: 'Unpack the outer one.' });
    // These two readers bring large libraries, so they load only when needed.
    if (entries.has('xl/workbook.xml'))
      return { read: async () => (await import('./xlsx.ts')).readWorkbook(file, entries, choices) };
    const data = [...entries].filter(([path]) => !/(^|\/)(__MACOSX\/|\.|readme|licen[sc]e|thumbs\.db)/i.test(path));
    if (data.length === 0 || inArchive)
      throw new UserError({
        file,
        message: 'This archive holds no tables.',
        remedy: 'Check that this is the right file.',
      });
    return {
      read: async () =>
        (
          await openFiles(
            data.map(([, entry]) => ({ source: entry, choices })),
            true,
          )
        ).flatMap(({ parts }) => parts),
    };
  }
  const opening = decodeText(bytes);
  if (ONE_SAMPLE.test(opening))
    throw new UserError({
      file,
      message: "This holds one sample's read counts.",
      remedy: 'Import the table that joins all the samples, with one column each.',
    });
  if (/^[ \t{]*"?crosstype"?\s*:/m.test(opening) || /\.(ya?ml|json)$/i.test(file))
    return { leads: true, read: async (led) => (await import('./qtl2.ts')).readQtl2(led, choices) };
  return { read: () => readerFor(file, opening)(source, own, opening) };
}

/** A file's tables; or, for one that was read as part of another, that one's place in the list. */
export interface OpenedFile {
  parts: Part[];
  readWith?: number;
}

export async function openFiles(
  files: { source: Source; choices: FileChoices }[],
  inArchive = false,
): Promise<OpenedFile[]> {
  const plans: Plan[] = [];
  for (const { source, choices } of files)
    plans.push(
      await planFor(source, choices, inArchive).catch((error: Error) => ({ read: () => Promise.reject(error) })),
    );
  const leaders = new Map<string, number>();
  const opened: OpenedFile[] = [];
  for (const index of [...plans.keys()].sort((a, b) => Number(!plans[a].leads) - Number(!plans[b].leads))) {
    const { source } = files[index];
    const beside = async (path: string): Promise<Source | undefined> => {
      const other = await source.beside(path);
      if (other) leaders.set(other.key, index);
      return other;
    };
    // Whatever else is in a zipped R/qtl2 cross, such as scripts, is no part of it.
    const extra = inArchive && !plans[index].leads && opened.some(({ parts }) => parts[0]?.format === 'R/qtl2');
    opened[index] =
      leaders.has(source.key) || extra
        ? { parts: [], readWith: leaders.get(source.key) }
        : { parts: await partsOrProblems(source.file, '', () => plans[index].read({ ...source, beside })) };
  }
  return opened;
}
