// Raw read counts rise and fall together with sequencing depth, which would correlate every gene with every other.
import { mean, median, range, spreadSample } from '../numerics/lists.ts';

export interface CountScaling {
  /** Each sample's effective number of reads; NaN where it has none. */
  librarySizes: Float64Array;
  /** By gene. */
  expressed: boolean[];
  /** Log2 counts per million. */
  scaleInPlace(counts: Float64Array): Float64Array;
}

/** A gene is expressed if this share of samples has what would be so many reads in the median library. */
const LEAST_READS = 10;
const LEAST_SHARE = 0.2;
const REFERENCE_GENES = { fewest: 10, most: 3000 };

/**
 * Each sample's median ratio to the genes' geometric means (Anders and Huber 2010). Unlike the total, it is not
 * dragged by a few abundant genes that differ between samples.
 */
function medianRatios(genes: Float64Array[], samples: number[]): Float64Array {
  const ratios = genes.map((counts) => {
    const logs = counts.map(Math.log);
    const centre = mean(samples.map((sample) => logs[sample]));
    return logs.map((log) => log - centre);
  });
  return genes[0].map((_, sample) => Math.exp(median(ratios.map((gene) => gene[sample]))));
}

/** Excluded samples are scaled too, but have no say in the others' scale. */
export function scaleCounts(
  geneCount: number,
  countsOf: (gene: number) => Float64Array,
  included: boolean[],
): CountScaling {
  const totals = new Float64Array(included.length);
  for (let gene = 0; gene < geneCount; gene++) {
    const counts = countsOf(gene);
    for (let sample = 0; sample < totals.length; sample++) totals[sample] += counts[sample] || 0;
  }
  const samples = range(0, totals.length).filter((sample) => included[sample] && totals[sample] > 0);
  const typical = median(samples.map((sample) => totals[sample]));
  // One failed library must not decide which genes are a reference for all.
  const sound = samples.filter((sample) => totals[sample] > typical / 10);
  const [expressed, everywhere] = [[] as boolean[], [] as number[]];
  for (let gene = 0; gene < geneCount; gene++) {
    const counts = countsOf(gene);
    let [enough, measured] = [0, 0];
    for (const sample of samples) {
      measured += +(counts[sample] >= 0);
      enough += +(counts[sample] * typical >= LEAST_READS * totals[sample]);
    }
    expressed.push(enough > 0 && enough >= LEAST_SHARE * measured);
    if (expressed[gene] && sound.every((sample) => counts[sample] > 0)) everywhere.push(gene);
  }

  const reference = spreadSample(everywhere, REFERENCE_GENES.most).map(countsOf);
  const ratios = reference.length >= REFERENCE_GENES.fewest ? medianRatios(reference, sound) : totals;
  const reads = Math.exp(mean(sound.map((sample) => Math.log(totals[sample] / ratios[sample]))));
  const librarySizes = totals.map((total, sample) => ratios[sample] * reads || total || NaN);
  return {
    librarySizes,
    expressed,
    // One read of the median library is added after scaling, so that zeros tie whatever their depth.
    scaleInPlace(counts) {
      for (let sample = 0; sample < counts.length; sample++)
        counts[sample] = Math.log2(1e6 * (counts[sample] / librarySizes[sample] + 1 / typical));
      return counts;
    },
  };
}
