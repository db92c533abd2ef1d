// Looks for the samples and markers that would become false arrows.
import type { Workspace } from '../../numerics/workspace.ts';
import { CHECKS, type CheckName, type CheckResult, type CheckResults } from '../../words/checks.ts';
import { formatCount } from '../../words/numbers.ts';
import { findAttribute, SEX_NAME, type Study } from '../study.ts';
import { checkGenotypeDuplicates, checkTraitDuplicates } from './duplicates.ts';
import { checkMissingGenotypes, checkMissingTraits } from './missingness.ts';
import { checkMixUps } from './mixUps.ts';
import { checkOutliers } from './outliers.ts';
import { FEWEST_TRAITS, markerPanel, samplesOf, traitPanel } from './panels.ts';
import { checkSegregation } from './segregation.ts';
import { checkSexByGenotypes } from './sexByGenotypes.ts';
import { checkSexByTraits } from './sexByTraits.ts';
import { tallyGenotypes } from './tallies.ts';

/** Comparing every sample with every other takes memory with the square of their number. */
const MOST_COMPARED = 5000;
const FEWEST_SAMPLES = 8;

export function checkStudy(workspace: Workspace, study: Study, report: (fraction: number) => void): CheckResults {
  const results = Object.fromEntries(
    Object.keys(CHECKS).map((name): [string, CheckResult] => [name, { findings: [], notes: [], plots: [] }]),
  ) as CheckResults;
  const add = (name: CheckName, ...parts: CheckResult[]): void => {
    const all = [results[name], ...parts];
    results[name] = {
      findings: all.flatMap(({ findings }) => findings),
      notes: all.flatMap(({ notes }) => notes),
      plots: all.flatMap(({ plots }) => plots),
    };
  };
  const sex = findAttribute(study, SEX_NAME);
  const tallies = tallyGenotypes(study);
  add('missing', ...checkMissingGenotypes(study, tallies));
  add('segregation', checkSegregation(study, tallies));
  if (sex) add('sex', checkSexByGenotypes(study, sex));
  report(0.2);

  const comparable = study.samples.length <= MOST_COMPARED;
  const markers = comparable ? markerPanel(study) : undefined;
  if (markers)
    add(
      'duplicates',
      workspace.withScratch(() => checkGenotypeDuplicates(workspace, study, markers)),
    );
  study.traitSets.forEach((set, i) => {
    report(0.4 + (0.6 * i) / study.traitSets.length);
    add('missing', ...checkMissingTraits(study, set));
    const bySex = sex && checkSexByTraits(study, set, sex);
    if (bySex && (bySex.plots.length > 0 || set.traits.length >= FEWEST_TRAITS)) add('sex', bySex);
    if (!markers || set.traits.length < FEWEST_TRAITS || samplesOf(study, set).length < FEWEST_SAMPLES) return;
    workspace.withScratch(() => {
      const traits = traitPanel(workspace, study, set, markers.filled.length > 0);
      if (traits.usable.length < FEWEST_TRAITS / 2) return;
      add('outliers', checkOutliers(study, traits));
      add('duplicates', checkTraitDuplicates(study, traits));
      add('mix-ups', checkMixUps(workspace, study, traits, markers));
    });
  });

  const needs = comparable
    ? `This needs ${FEWEST_TRAITS} traits from one file.`
    : `This is not done for more than ${formatCount(MOST_COMPARED)} samples.`;
  for (const [name, { plots, notes }] of Object.entries(results))
    if (plots.length + notes.length === 0) notes.push(name === 'sex' ? 'No sex is recorded.' : needs);
  return results;
}
