import { median, range, spreadSample } from '../numerics/lists.ts';
import { correlationWhereTyped } from './expectedDosage.ts';
import type { Study } from './study.ts';
import type { CrossType } from './tables.ts';

/** A few generations hardly ever part markers this close, even in yeast. */
const CLOSE_MB = 0.1;

function neighboursAreUnlinked({ markers, dosages }: Study): boolean {
  const close = range(1, markers.length).filter((marker) => {
    const [a, b] = [markers[marker - 1].place, markers[marker].place];
    return a?.chromosome === b?.chromosome && Math.abs((a?.Mb ?? NaN) - (b?.Mb ?? NaN)) < CLOSE_MB;
  });
  const r = spreadSample(close, 200).map((marker) =>
    Math.abs(correlationWhereTyped(dosages(marker - 1), dosages(marker))),
  );
  return close.length >= 5 && median(r) < 0.4;
}

/** The design that the genotypes suggest. In a cross, every marker segregates near one half, along with its neighbours. */
export function likelyCross(study: Study): CrossType {
  const counts = [0, 0, 0];
  let [varying, lopsided] = [0, 0];
  for (const marker of spreadSample(range(0, study.markers.length), 5000)) {
    const own = [0, 0, 0];
    for (const dosage of study.dosages(marker)) if (dosage >= 0) own[Math.round(dosage)]++;
    // An array has many markers at which the two parents are alike.
    if (own.filter(Boolean).length < 2) continue;
    varying++;
    own.forEach((count, dosage) => (counts[dosage] += count));
    if (Math.abs(own[0] - own[2]) > 0.35 * (own[0] + own[1] + own[2])) lopsided++;
  }
  const [low, middle, high] = counts.map((count) => count / (counts[0] + counts[1] + counts[2]));
  if (neighboursAreUnlinked(study)) return 'other';
  if (Math.min(low, high) < 0.02 && Math.abs(middle - 0.5) < 0.15) return 'bc';
  if (lopsided > 0.2 * varying) return 'other';
  return Math.abs(middle - 0.5) < 0.12 ? 'f2' : middle < 0.1 ? 'ril-self' : 'other';
}
