// An edge's log: every anchor, model and path behind its verdict, as rows of one table.
import type { ModelFit } from '../../engine/neo/pathModel.ts';
import { describeAnchor } from '../../engine/words/anchorFlags.ts';
import { CONSIDERATION_LABELS } from '../../engine/words/confidence.ts';
import { GLOSSARY } from '../../engine/words/glossary.ts';
import { describePlace } from '../../engine/words/numbers.ts';
import type { EdgeEvidence } from '../../preload/contract.ts';

export const LOG_COLUMNS = {
  pair: 'The pair that the row belongs to.',
  part: 'Confidence, anchors, the OCA models, or the CPA models of one trait.',
  model: 'The explanation that is fitted; for an anchor, its place and standing.',
  term: 'A path (→) or residual covariance (↔). Blank on the row that gives the fit of the whole model.',
  estimate:
    'The standardised coefficient; for an anchor, its correlation with its trait. For confidence, the probability, and then what each consideration added to its log-odds.',
  se: 'Its standard error.',
  z: "Wald's Z; for an anchor, Fisher's Z.",
  log10p: "log10 of the model's p, or of the term's.",
  chi_square: 'The misfit between the model and the data.',
  df: 'Its degrees of freedom.',
  rmsea: GLOSSARY.rmsea,
  srmr: GLOSSARY.srmr,
  cfi: GLOSSARY.cfi,
  aic: 'Chi-square plus twice the free parameters.',
  bic: 'Chi-square less df times ln n.',
  lod: GLOSSARY.lod,
  single_marker: GLOSSARY.singleMarker,
};

export type LogRow = Partial<Record<keyof typeof LOG_COLUMNS, string | number>>;

/** The first row is the pair's heading. */
export function logRows(evidence: EdgeEvidence): LogRow[] {
  const { names, markers, explanation, confidence } = evidence;
  const sides = ['source', 'target'] as const;
  const variables = new Map(
    sides.flatMap((side) => [
      [evidence[side].variable, names[side]],
      ...evidence[side].anchors.map(({ variable, marker }) => [variable, markers[marker].name] as const),
    ]),
  );
  const modelRows = (part: string, fits: ModelFit[], labels: string[]): LogRow[] =>
    fits.flatMap(({ chiSquare, df, log10P, rmsea, srmr, cfi, aic, bic, coefficients }, i) => [
      { part, model: labels[i], log10p: log10P, chi_square: chiSquare, df, rmsea, srmr, cfi, aic, bic },
      ...coefficients.map(({ from, to, twoWay, estimate, se, z, log10P }) => ({
        part,
        model: labels[i],
        term: `${variables.get(from)} ${twoWay ? '↔' : '→'} ${variables.get(to)}`,
        estimate,
        se,
        z,
        log10p: log10P,
      })),
    ]);
  const anchors = sides.flatMap((side) =>
    evidence[side].anchors.map(({ marker, flags, own, lod, singleMarker }) => ({
      part: 'Anchors',
      model: [
        describePlace(markers[marker].place),
        ...describeAnchor(flags, markers[marker].locality).map(({ label }) => label),
      ]
        .filter(Boolean)
        .join('; '),
      term: `${markers[marker].name} → ${names[side]}`,
      estimate: own.r,
      z: own.z,
      log10p: own.log10P,
      lod,
      single_marker: singleMarker,
    })),
  );
  return [
    { part: evidence.verdict, model: explanation.sentences },
    ...(confidence
      ? [{ part: 'Confidence', model: confidence.sentence, estimate: confidence.confidence ?? undefined }]
      : []),
    ...(confidence?.considerations ?? []).map(({ of, text, effect }) => ({
      part: 'Confidence',
      model: text,
      term: CONSIDERATION_LABELS[of],
      estimate: effect,
    })),
    ...anchors,
    ...modelRows('OCA', evidence.ocaModels, explanation.ocaModels),
    ...sides.flatMap((side) =>
      modelRows(`CPA of ${names[side]}`, evidence[side].cpaModels, explanation.cpaModels[side]),
    ),
  ].map((row) => ({ pair: `${names.source} – ${names.target}`, ...row }));
}
