import type { Locality } from '../qtl/local.ts';
import { GLOSSARY } from './glossary.ts';

// What is known of an anchor, as bits. Projects store them.
export const SIGNIFICANT = 1;
export const MANUAL = 2;
export const STAND_IN = 4;

export interface AnchorTag {
  label: string;
  meaning: string;
  doubtful?: boolean;
}

const LOCALITY: Record<Locality, AnchorTag[]> = {
  local: [{ label: 'local', meaning: "At the trait's own gene, so it very likely acts on this trait first." }],
  'same-chromosome': [
    {
      label: "gene's chromosome",
      meaning: "On the chromosome of the trait's own gene. Physical positions would tell whether it is local.",
    },
  ],
  distant: [{ label: 'distant', meaning: "Away from the trait's own gene, so it acts through something else." }],
  unknown: [],
};

export function describeAnchor(flags: number, locality: Locality): AnchorTag[] {
  const weak =
    flags & STAND_IN
      ? { label: 'weak stand-in', meaning: GLOSSARY.standIn }
      : { label: 'weak', meaning: 'Not genome-wide significant.' };
  return [
    ...(flags & MANUAL ? [{ label: 'manual', meaning: 'Chosen by hand.' }] : []),
    ...(flags & SIGNIFICANT ? [] : [{ ...weak, doubtful: true }]),
    ...LOCALITY[locality],
  ];
}
