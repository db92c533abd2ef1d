import type { ModelFit } from '../neo/pathModel.ts';
import { GLOSSARY } from './glossary.ts';
import { formatDecimal, formatP } from './numbers.ts';
import { BARS } from './verdicts.ts';

export interface FitIndex {
  label: string;
  meaning: string;
  text: (fit: ModelFit) => string;
  /** Whether it meets the guideline of Aten et al. (2008), where there is one. */
  meets?: (fit: ModelFit) => boolean;
}
export const FIT_INDICES: FitIndex[] = [
  { label: 'χ²', meaning: 'The misfit between the model and the data.', text: (fit) => formatDecimal(fit.chiSquare) },
  { label: 'df', meaning: 'How many constraints the model puts on the data.', text: (fit) => String(fit.df) },
  {
    label: `p > ${BARS.p}`,
    meaning: GLOSSARY.modelP,
    text: (fit) => formatP(fit.log10P),
    meets: (fit) => fit.log10P > Math.log10(BARS.p),
  },
  {
    label: `RMSEA ≤ ${BARS.rmsea}`,
    meaning: GLOSSARY.rmsea,
    text: (fit) => formatDecimal(fit.rmsea, 3),
    meets: (fit) => fit.rmsea <= BARS.rmsea,
  },
  {
    label: `SRMR ≤ ${BARS.srmr}`,
    meaning: GLOSSARY.srmr,
    text: (fit) => formatDecimal(fit.srmr, 3),
    meets: (fit) => fit.srmr <= BARS.srmr,
  },
  {
    label: `CFI ≥ ${BARS.cfi}`,
    meaning: GLOSSARY.cfi,
    text: (fit) => formatDecimal(fit.cfi, 3),
    meets: (fit) => fit.cfi >= BARS.cfi,
  },
  {
    label: 'AIC',
    meaning: 'Misfit plus a penalty for each parameter. Lower is better.',
    text: (fit) => formatDecimal(fit.aic, 1),
  },
  {
    label: 'BIC',
    meaning: 'As AIC, with a penalty that grows with the sample. Lower is better.',
    text: (fit) => formatDecimal(fit.bic, 1),
  },
];
