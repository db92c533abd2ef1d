// The checks of samples and markers, as the window and the command line name them.

export const CHECKS = {
  'mix-ups': {
    title: 'Mix-ups',
    method:
      "Traits with a strong locus predict an animal's genotypes. A sample is flagged if other animals' genotypes explain its traits far better than its own.",
    advice: 'If two samples fit each other, they were probably swapped: correct the ids in your file, or exclude both.',
  },
  sex: {
    title: 'Sex',
    method:
      'Recorded sex is set against the X chromosome, of which males have one, and against the traits that differ most between the sexes.',
    advice:
      'Check your records. Either the sex or the sample is mislabelled. To correct a sex, add a file of ids and sexes, and let it replace the earlier values.',
  },
  duplicates: {
    title: 'Duplicates',
    method: 'Each sample is compared with every other, in its genotypes and in its traits.',
    advice: 'One sample was probably run twice, under two ids. Keep the one that is right.',
  },
  outliers: {
    title: 'Outliers',
    method:
      'A sample is flagged if it lies far from even its nearest neighbours, over all traits. The plot shows the first two principal components.',
    advice: 'Look for a technical cause, such as degraded RNA or the wrong tissue, before excluding one.',
  },
  missing: {
    title: 'Missing data',
    method:
      'A sample or marker is flagged if it lacks a fifth more of its values than is usual here, or has under a tenth of the usual reads.',
    advice:
      'Missing genotypes are inferred from their neighbours, but many of them often mean poor DNA or a poor assay.',
  },
  segregation: {
    title: 'Segregation',
    method:
      "Each autosomal marker's genotype counts are tested against those that the cross should give, at 5% over all markers.",
    advice: 'A lone distorted marker is usually a genotyping fault. A run of them is usually real selection.',
  },
};
export type CheckName = keyof typeof CHECKS;

export interface Finding {
  of: 'sample' | 'marker';
  name: string;
  text: string;
}

/** One point a sample or marker. */
export interface CheckPlot {
  title: string;
  x: string;
  y: string;
  points: { name: string; x: number; y: number; group?: string | null; flagged: boolean }[];
  /** A reference: where x equals y, or a height. */
  line?: 'diagonal' | number;
}

export interface CheckResult {
  findings: Finding[];
  /** What was looked at, and what could not be. */
  notes: string[];
  /** None where the data do not allow the check. */
  plots: CheckPlot[];
}

export type CheckResults = Record<CheckName, CheckResult>;

function allFindings(results: CheckResults | undefined): Finding[] {
  return Object.values<CheckResult>(results ?? {}).flatMap(({ findings }) => findings);
}

export function flaggedNames(results: CheckResults, of: Finding['of']): string[] {
  return [...new Set(allFindings(results).flatMap((finding) => (finding.of === of ? [finding.name] : [])))];
}

export function findingsOf(results: CheckResults | undefined, of: Finding['of'], name: string): string[] {
  return allFindings(results).flatMap((finding) => (finding.of === of && finding.name === name ? [finding.text] : []));
}
