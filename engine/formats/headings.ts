// The column headings that users' files have in common. Each is matched against `heading(cell)`.

/** A heading in lower case, with punctuation as single spaces: "Pos_(Mb)" gives "pos mb". */
export function heading(cell: string): string {
  return cell
    .toLowerCase()
    .replace(/[^\p{L}\p{N}%]+/gu, ' ')
    .trim();
}

const SAMPLE_WORDS =
  'sample|mouse|mice|animal|rat|individual|ind|indiv|subject|strain|line|taxa|taxon|accession|segregant|plant|ril';
export const SAMPLE_HEADING = new RegExp(
  `^(${SAMPLE_WORDS})s?( ?(id|name|no|nr|num|number|code))?$|^iid$|^(ear ?)?tag$`,
);
export const SEX_HEADING = /^(sex|gender)( (m f|f m|male female|female male|[mf] \d.*|\d (m|f|male|female)\b.*))?$/;
export const ID_HEADING = /^(id|name|identifier)$/;
export const MARKER_HEADING = /^(marker|snp|locus|variant|rs)s?( ?(id|name))?$/;
export const TRAIT_HEADING =
  /^(gene|probe|probeset|transcript|trait|phenotype|feature|protein|metabolite|orf|column)s?( stable)?( ?(id|name|symbol))?$|^(id ref|symbol)$/;
export const CHROMOSOME_HEADING = /^(chr|chrom|chromosome|chromosome( scaffold)? name|seqnames?|lg|linkage group)$/;
export const POSITION_HEADING =
  /^((genetic|physical|map) )?((pos|position|location|loc|dist|distance|coordinate) ?)?(cm|mb|mbp|kb|bp)?( (pos|position))?$/;
export const GENE_START_HEADING = /^(gene |tx)?(start|left|begin)( ?(pos|position))?( ?(mb|mbp|bp))?$/;
export const GENE_END_HEADING = /^(gene |tx)?(end|right|stop)( ?(pos|position))?( ?(mb|mbp|bp))?$/;
const OTHER_NAME =
  /^(name|alias(es)?|synonyms?|identifier|(external gene name|(hgnc|mgi) symbol)|(entrez|ensembl|refseq)( ?gene)?( ?id)?|locuslinkid)$/;
const OTHER_ANNOTATION =
  /^(alleles?|ref|alt|strand|(gene |effective )?(length|width|description|biotype|type)|gc( content)?|maf|call ?rate|qual)$/;
/** What DESeq2, edgeR and limma put beside the samples. */
const TEST_RESULT = /^(base ?mean|log2? ?(fc|fold ?change|cpm)|lfcse|stat|ave ?expr|(adj )?p ?(val|value|adj)|fdr)$/;

export function isTraitNameHeading(cell: string): boolean {
  return TRAIT_HEADING.test(heading(cell)) || OTHER_NAME.test(heading(cell));
}

export function isPositionHeading(cell: string): boolean {
  return heading(cell) !== '' && POSITION_HEADING.test(heading(cell));
}

/** Whether a heading, in a table with one column a sample, describes the marker or trait instead. */
export function isAnnotationHeading(cell: string): boolean {
  const patterns = [
    CHROMOSOME_HEADING,
    GENE_START_HEADING,
    GENE_END_HEADING,
    MARKER_HEADING,
    TRAIT_HEADING,
    OTHER_NAME,
    OTHER_ANNOTATION,
    TEST_RESULT,
  ];
  return isPositionHeading(cell) || patterns.some((pattern) => pattern.test(heading(cell)));
}

/** Columns that label samples even when they hold numbers. */
export function isAttributeHeading(cell: string): boolean {
  const groups =
    /^(diet|treatment|batch|cage|litter|plate|cohort|family|fid|group|generation|pgm|dam|sire|(cross ?)?direction|cross (dir|info))( ?(id|no|number))?$/;
  return [groups, SEX_HEADING, SAMPLE_HEADING, ID_HEADING].some((pattern) => pattern.test(heading(cell)));
}

export function looksLikeMarkerName(name: string): boolean {
  return /^(rs\d|snp|marker|d(\d+|x)m(it)?\d|unc\d|jax\d|(chr)?(\d+|x)[:_]\d{3})/i.test(name);
}

export function looksLikeGeneId(name: string): boolean {
  return /_at$|^(ens[a-z]*[gtp]\d|ilmn_|a_\d+_p|[nx][mr]_\d|cg\d{8}|y[a-p][lr]\d{3}[wc]|at[1-5]g\d|fbgn\d|gene_?\d|probe_?\d)/i.test(
    name,
  );
}
