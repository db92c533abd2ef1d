// Whole networks of genes, with what makes real ones hard: hubs, linked loci, hidden causes and noisy measurements.
import { inBlocks, range } from '../numerics/lists.ts';
import type { Random } from '../numerics/random.ts';
import type { Structure } from '../words/simulation.ts';
import { simulateTrait, standardScores, sumOfCauses, type Cause } from './cross.ts';
import type { Genotypes, SimulatedTrait } from './simulated.ts';
import { isProgramme, PARENTS_IN } from './structures.ts';

/** Shares of variance and effects are averages: each gene's own lie around them. */
export interface NetworkDesign {
  structure: Structure;
  /** The genes that are measured; and the share of all genes that are not, such as those that act as proteins. */
  traits: number;
  unmeasured: number;
  /** The share of genes that have a local locus, and the share of a gene's variance that it explains. */
  localShare: number;
  heritability: number;
  /** The share of local loci that change the protein too, so that the transcript carries only part of their effect. */
  coding: number;
  /** The standardised effect of a parent. */
  effect: number;
  /** How many hidden factors there are, and the share of a gene's variance that they explain. */
  factors: number;
  factorShare: number;
  /** The share of genes that have a strong hidden cause in common with just one other, which no third trait can betray. */
  confounded: number;
  /** The share of a measured value's variance that is error. */
  error: number;
  /** Whether effects saturate or switch on, in place of being straight lines. */
  nonLinear: boolean;
  /** Whether the analysis is told where each gene lies. */
  genePositions: boolean;
}

/** Loci that act on a gene from afar, through nothing that is in the network. */
const DISTANT = { share: 0.2, strength: 0.3 };
/** What is left for a gene's own noise, however many causes it has. */
const MOST_EXPLAINED = 0.92;

function bent(random: Random, values: Float64Array): Float64Array {
  const [middle, steepness] = [random.between(-1, 1), random.between(0.7, 2)];
  return values.map((value) => Math.tanh(steepness * (value - middle)));
}

export function simulateNetwork(random: Random, { markers }: Genotypes, design: NetworkDesign): SimulatedTrait[] {
  const n = markers[0].dosages.length;
  const isMeasurable = (gene: number): boolean => !isProgramme(design.structure, count, gene);
  let count = Math.round(design.traits / (1 - design.unmeasured));
  while (range(0, count).filter(isMeasurable).length < design.traits) count++;
  const parents = PARENTS_IN[design.structure](random, count);
  const factors = range(0, design.factors).map(() => simulateTrait(random, n, []));
  const signed = (size: number): number => (random.below(2) === 0 ? size : -size);
  // Most loci are weak and a few are very strong, as among real eQTLs.
  const locusShare = (average: number): number => Math.min(0.85, average * (0.25 + 2.25 * random.uniform() ** 2));

  const places = range(0, count).map(() => random.below(markers.length));
  const couples =
    design.confounded > 0 ? random.shuffleInPlace(range(0, count)).slice(0, design.confounded * count) : [];
  const confounders = new Map(
    inBlocks(couples, 2).flatMap((couple) => {
      const values = simulateTrait(random, n, []);
      return couple.map((gene): [number, Cause] => [gene, { values, effect: signed(random.between(0.55, 0.9)) }]);
    }),
  );
  const levels: Float64Array[] = [];
  const activities: Float64Array[] = [];
  const technical: Cause[][] = [];
  for (const gene of range(0, count)) {
    const isLocal = isMeasurable(gene) && random.uniform() < design.localShare;
    const own = [
      ...(isLocal ? [{ marker: places[gene], strength: 1 }] : []),
      ...(random.uniform() < DISTANT.share ? [{ marker: random.below(markers.length), ...DISTANT }] : []),
    ];
    const hiddenShare = Math.min(0.8, 2 * design.factorShare * random.uniform());
    // The first factors touch many more genes than the last, as batch and cell mix do.
    const hidden = [
      ...new Set(
        range(0, design.factors > 0 ? 1 + random.below(2) : 0).map(() =>
          Math.floor(design.factors * random.uniform() ** 1.5),
        ),
      ),
    ].map((factor, _, { length }) => ({
      factor,
      values: factors[factor],
      effect: signed(Math.sqrt(hiddenShare / length)),
    }));
    const causes: Cause[] = [
      ...own.map(({ marker, strength }) => ({
        values: markers[marker].dosages,
        effect: signed(Math.sqrt(locusShare(strength * design.heritability))),
      })),
      ...parents[gene].map((parent) => ({
        values: design.nonLinear ? bent(random, activities[parent]) : activities[parent],
        effect: signed(design.effect * random.between(0.5, 1.5)),
      })),
      ...(confounders.has(gene) ? [confounders.get(gene)!] : []),
      // Every other factor is biological, and passes downstream. The rest touch only the measurements.
      ...hidden.filter(({ factor }) => factor % 2 === 0),
    ];
    const scale = Math.min(1, Math.sqrt(MOST_EXPLAINED / causes.reduce((sum, { effect }) => sum + effect ** 2, 0)));
    const scaled = causes.map(({ values, effect }) => ({ values, effect: scale * effect }));
    levels.push(standardScores(simulateTrait(random, n, scaled)));
    const onProtein =
      isLocal && random.uniform() < design.coding ? random.between(0.3, 1.2) * Math.sign(causes[0].effect) : 0;
    const alleles = standardScores(markers[places[gene]].dosages);
    activities.push(levels[gene].map((level, sample) => level + onProtein * alleles[sample]));
    technical.push(hidden.filter(({ factor }) => factor % 2 === 1));
  }

  const ancestors: Set<number>[] = [];
  for (const own of parents) ancestors.push(new Set(own.flatMap((parent) => [parent, ...ancestors[parent]])));
  // Names say nothing of a gene's place in the network.
  const measured = random.shuffleInPlace(range(0, count).filter(isMeasurable)).slice(0, design.traits);
  const numbers = new Map(measured.map((gene, trait) => [gene, trait]));
  return measured.map((gene, trait) => {
    const error = Math.min(0.8, 2 * design.error * random.uniform());
    const real = 1 - technical[gene].reduce((sum, { effect }) => sum + effect ** 2, 0);
    const causes = [{ values: levels[gene], effect: Math.sqrt(real) }, ...technical[gene]];
    return {
      name: `Gene${String(trait + 1).padStart(String(design.traits).length, '0')}`,
      values: sumOfCauses(random, n, causes, error / (1 - error)),
      gene: design.genePositions ? places[gene] : undefined,
      upstream: [...ancestors[gene]].flatMap((ancestor) => numbers.get(ancestor) ?? []),
    };
  });
}
