import { agreement, citOpinion, cmstOpinion, neoOpinion, type Agreement } from '../../../engine/cmst/agreement.ts';
import { positionNamed } from '../../../engine/cmst/choosePairs.ts';
import { explainConfidence } from '../../../engine/confidence/explanation.ts';
import { createCandidates } from '../../../engine/neo/candidates.ts';
import { UserError } from '../../../engine/words/userError.ts';
import { otherNamesOf } from '../../../engine/words/views.ts';
import type * as Contract from '../../../preload/contract.ts';
import type { CmstSettings } from '../cmst/settings.ts';
import { thresholdAt } from '../orient/edgeViews.ts';
import { resolveOrientSettings, selectionRules } from '../orient/settings.ts';
import { CALLING_PS, type MappingResult } from './result.ts';

/** One pair's stored call, with CIT and LEO.NB (on its own automatic anchors) beside it. */
export async function pairEvidence(result: MappingResult, pair: number): Promise<Contract.CmstEvidence> {
  const row = (await result.rows()).rows.at(pair);
  if (!row) throw new UserError('This analysis has no such pair.');
  const { mapping, traits, genes, judging } = await result.prepared();
  const { alpha, citShuffles } = result.settings as CmstSettings;
  const names = [row.source, row.target];
  const [source, target] = names.map((name) => result.numberOf(traits, name));
  const positions = row.chr === null ? [] : [positionNamed(mapping.genome, row.chr, row.pos!)];
  const [tested] = await result.pool.run('testPairs', {
    ...mapping,
    pairs: [{ source, target, positions }],
    citShuffles,
  });

  const rules = selectionRules(resolveOrientSettings({}));
  const analysis = {
    memory: mapping.memory,
    seed: mapping.seed,
    orienting: { cohort: mapping.cohort, rules, candidates: createCandidates(0), background: judging?.background },
  };
  const edge = {
    traits: [source, target],
    rules,
    thresholdZ: await thresholdAt(result, analysis, rules.alpha),
    manual: [[], []],
  };
  const [neo] = await result.pool.run('weighEvidence', { ...analysis, edges: [edge] });
  const opinions: Agreement['opinions'] = [
    neoOpinion(neo, source, names),
    cmstOpinion(
      tested,
      CALLING_PS.map((name) => Number(row[name])),
      alpha,
      names,
    ),
    citOpinion(tested.cit, alpha, names),
  ];
  const arrow = row.call === 'reactive' ? [target, source] : [source, target];
  const grounds = row.reason || !judging ? undefined : await result.pool.run('findGrounds', { ...judging, arrow });
  return {
    row,
    otherNames: otherNamesOf(names, [genes[source], genes[target]]),
    log10P: tested.log10P,
    agreement: agreement(opinions, names),
    confidence: grounds && explainConfidence(grounds, traits[arrow[0]], traits[arrow[1]], judging!.traits),
  };
}
