import type { CrossType } from '../study/tables.ts';

/** What each term means, wherever it is shown: on hover, and in the workbook. */
export const GLOSSARY = {
  oca: 'LEO.NB.OCA: log10 of how much better this direction fits than the best rival model, using the anchors of both traits. 0.3 (a model p twice as high) or more suggests an arrow.',
  cpa: "LEO.NB.CPA: the same comparison, using only the source's anchors. 0.8 or more suggests an arrow; below −0.5 it contradicts one.",
  confidence:
    'The probability that the source is upstream of the target, directly or not. It weighs loci, gene positions, rival traits and hidden factors, and is calibrated on simulations. Blank for under 50 samples or 50 traits.',
  r: "The traits' correlation, after any transform and covariates.",
  n: 'The number of samples that have both traits.',
  modelP: 'How well the data fit the model. Unlike most p-values, large is good: above 0.05 the model is not rejected.',
  path: 'The change in the target, in standard deviations, for one standard deviation of the source.',
  anchor: 'A genetic marker that affects a trait. Genotypes come first, so they show which way an effect runs.',
  standIn:
    "This trait has no significant marker, so its best one stands in. That lets the other trait's arrow be scored, never its own.",
  lod: "The strength of a marker's link to a trait, as a log10 likelihood ratio.",
  singleMarker: 'The LEO.NB score from this marker alone. 1 or more suggests an arrow away from its trait.',
  chance:
    'The count when genotypes are shuffled among the samples and anchors are chosen afresh: what you would see if no marker affected any trait.',
  permutation:
    'The null is that no marker affects either trait, not that neither trait drives the other. A small p says that the arrow does not rest on chance anchors.',
  hiddenFactors:
    'Principal components of all traits, which stand for unrecorded influences such as batch or cell mix. Removing them can also remove a real hotspot.',
  rmsea: 'Misfit per degree of freedom. The guideline is 0.05 or less.',
  srmr: 'The typical gap between observed and modelled correlations. The guideline is 0.10 or less.',
  cfi: 'The share of the misfit of "nothing is related" that the model removes. The guideline is 0.90 or more.',
};

export const CROSS_WORDS: Record<CrossType, string> = {
  f2: 'F2',
  bc: 'Backcross',
  'ril-self': 'Inbred lines, by selfing',
  'ril-sib': 'Inbred lines, by sib mating',
  haploid: 'Haploid',
  other: 'Other population',
};
