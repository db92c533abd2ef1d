// A Methods paragraph and a figure legend, with the analysis's own numbers.
import { median } from '../../engine/numerics/lists.ts';
import { traitIndex } from '../../engine/study/names.ts';
import { counted, listed, formatCount, formatRange } from '../../engine/words/numbers.ts';
import { describeValidation } from '../../engine/words/validationText.ts';
import type { ExportOptions, Manuscript, Validation } from '../../preload/contract.ts';
import type { MappingResult } from '../analyses/mapping/result.ts';
import type { OrientResult } from '../analyses/orient/result.ts';
import { kindNamed } from '../analyses/registry.ts';
import { subsetWords, TRANSFORMED } from '../analyses/words.ts';
import type { SampleFacts } from '../data/descriptions.ts';
import { listValidations } from '../project/validations.ts';
import { networkFigure } from './figure.ts';

type Result = OrientResult | MappingResult;

/** By how the text cites them. */
const REFERENCES = {
  'Aten et al. 2008':
    'Aten JE, Fuller TF, Lusis AJ, Horvath S (2008). Using genetic markers to orient the edges in quantitative trait networks: the NEO software. BMC Systems Biology 2:34.',
  'Chaibub Neto et al. 2013':
    'Chaibub Neto E, Broman AT, Keller MP, Attie AD, Zhang B, Zhu J, Yandell BS (2013). Modeling causality for pairs of phenotypes in system genetics. Genetics 193:1003–1013.',
  'Millstein et al. 2009':
    'Millstein J, Zhang B, Zhu J, Schadt EE (2009). Disentangling molecular relationships with a causal inference test. BMC Genetics 10:23.',
};

const DESIGNS = {
  f2: 'an F2 intercross',
  bc: 'a backcross',
  'ril-self': 'a panel of recombinant inbred lines made by selfing',
  'ril-sib': 'a panel of recombinant inbred lines made by sib mating',
  haploid: 'a haploid cross',
  other: 'a population',
};

export async function sampleFacts(result: Result): Promise<SampleFacts> {
  const { samples: used, traits } = await result.prepared();
  return result.keep('samples', null, () => result.pool.run('describeSamples', { ...result.data, used, traits }));
}

/** Said only where some traits lack some samples, since the whole number would then overstate each test's. */
async function samplesOfEachTrait(result: Result): Promise<string | false> {
  const [{ samples, traits, genes }, counts] = await Promise.all([result.prepared(), result.sampleCounts()]);
  const { traits: scanned } = result.settings as { traits?: string[] };
  const tested = scanned
    ? traitIndex({ traits, genes })
        .findAll(scanned, 'trait')
        .map((trait) => counts[trait])
    : [...counts];
  const own = tested.filter((count) => count > 0);
  if (own.every((count) => count === samples.length)) return false;
  const typical = new Set(own).size > 1 ? ` (median ${formatCount(Math.round(median(own)))})` : '';
  return `${own.length > 1 ? 'Each' : 'The'} trait was measured in ${formatRange(own)} of them${typical}, and each test used those that had its traits.`;
}

async function dataSentences(result: Result): Promise<(string | false)[]> {
  const { cross, markers, excluded, barelyExpressed, withoutX } = await sampleFacts(result);
  const { samples, adjustedFor } = await result.prepared();
  const { where, transform, seed } = result.settings;
  const reasons = [...Map.groupBy(excluded, ({ reason }) => reason)].map(
    ([reason, own]) =>
      `${listed(
        own.map(({ sample }) => sample),
        10,
      )}: ${reason.replace(/\.$/, '')}`,
  );
  const why = reasons.length <= 4 ? reasons.join('; ') : 'the reasons are listed with the samples';
  return [
    `Data were analysed with Lodestone ${result.record.programVersion} (random seed ${seed}).`,
    `The analysis used ${counted(samples.length, 'sample')}${where.length > 0 ? ` (${subsetWords(where)})` : ''} from ${DESIGNS[cross]}, genotyped at ${counted(markers, 'marker')}.`,
    await samplesOfEachTrait(result),
    withoutX && 'The X chromosome was left out of the search for significant loci.',
    excluded.length > 0 &&
      `${counted(excluded.length, 'sample of the project was', 'samples of the project were')} excluded beforehand (${why}).`,
    barelyExpressed !== null &&
      `Read counts were scaled by median-of-ratios library sizes to log2 counts per million, and ${counted(barelyExpressed, 'gene')} with under 10 reads (at the median depth) in over 80% of samples ${barelyExpressed === 1 ? 'was' : 'were'} set aside.`,
    `Trait values were ${TRANSFORMED[transform]}${adjustedFor.length > 0 ? ` and adjusted by regression for ${listed(adjustedFor, 30)}` : ', and no covariate was adjusted for'}.`,
  ];
}

function validationSentences({ title, summary }: Validation): string {
  const how =
    summary.kind === 'replication'
      ? `The arrows were scored again ${summary.how}; an arrow was replicated if its LEO.NB.OCA (Aten et al. 2008) was at least 0.3 in the same direction, and contradicted if in the reverse.`
      : `The arrows were compared with known relationships (${title}), counting only regulators that had been tested; enrichment was assessed by a one-sided Fisher's exact test.`;
  return `${[how, ...summary.caveats].join(' ')} ${describeValidation(summary).replace(/ (is|are) /g, (verb) => (verb === ' is ' ? ' was ' : ' were '))}`;
}

export async function writeMethods(result: Result): Promise<Omit<Manuscript, 'legend'>> {
  const { id, kind, summary } = result.record;
  const sentences = [
    ...(await dataSentences(result)),
    ...kindNamed(kind).methods(result.settings, summary),
    ...listValidations(result.db, id).map(validationSentences),
  ];
  const methods = sentences.filter(Boolean).join(' ');
  return {
    methods,
    references: Object.entries(REFERENCES).flatMap(([cited, reference]) =>
      methods.includes(cited) ? [reference] : [],
    ),
  };
}

export async function writeManuscript(result: Result, options: ExportOptions): Promise<Manuscript> {
  return { ...(await writeMethods(result)), legend: (await networkFigure(result, options))?.legend ?? null };
}

export function manuscriptText({ methods, legend, references }: Manuscript): string {
  const parts = [
    ['Methods', methods],
    ['Figure legend', legend],
    ['References', references.join('\n')],
  ];
  return `${parts.flatMap(([heading, text]) => (text ? [`${heading}\n\n${text}`] : [])).join('\n\n')}\n`;
}
