import { CALL_WORDS, CALLS, P_NAMES, type Call } from '../../../engine/words/cmst.ts';
import { GLOSSARY } from '../../../engine/words/glossary.ts';
import type { ResultTable } from '../kind.ts';

/** The stored columns that the window uses. */
export type CmstRow = {
  source: string;
  target: string;
  chr: string | null;
  pos: number | null;
  n: number;
  r: number | null;
  call: Call;
  /** Of the model that comes nearest to being called. */
  log10p: number | null;
  confidence: number | null;
  reverse_confidence: number | null;
  reason: string;
} & Record<string, string | number | null>;

const MODELS = [1, 2, 3, 4];

export const cmstTable: ResultTable = {
  name: 'cmst_pairs',
  sheet: 'Causal tests',
  columns: [
    { name: 'source', shown: 'text', meaning: 'The candidate regulator.' },
    { name: 'target', shown: 'text', meaning: 'The trait that it may drive.' },
    { name: 'chr', shown: 'text', meaning: "The anchor's chromosome." },
    { name: 'pos', shown: 'decimal', meaning: 'Its position: in cM, or in Mb where the map has no cM.' },
    { name: 'n', shown: 'count', meaning: GLOSSARY.n },
    { name: 'r', shown: 'decimal', meaning: GLOSSARY.r },
    { name: 'call', shown: 'text', meaning: CALLS.map((call) => `${call}: ${CALL_WORDS[call].meaning}`).join('\n') },
    { name: 'log10p', shown: 'decimal', meaning: 'log10 of the least of p_call_m1 to p_call_m4.' },
    { name: 'local', shown: 'count', meaning: "1 where the anchor is known to lie at the source's own gene." },
    {
      name: 'best_aic',
      shown: 'count',
      meaning: 'The model with the lowest AIC, whether or not it is significantly lowest.',
    },
    { name: 'best_bic', shown: 'count', meaning: 'The same for BIC.' },
    ...MODELS.map(
      (model) =>
        ({
          name: `p_call_m${model}`,
          storedAsLog: true,
          shown: 'p',
          meaning: `The p-value for M${model} under the chosen test, penalty and correction.`,
        }) as const,
    ),
    ...P_NAMES.map((name) => {
      const [test, penalty, model] = name.split('_');
      return {
        name: `p_${name}`,
        storedAsLog: true,
        shown: 'p',
        meaning: `Uncorrected ${test} test, with ${penalty.toUpperCase()}, that ${model.toUpperCase()} fits better than each other model. Small is good.`,
      } as const;
    }),
    { name: 'p_cit_causal', shown: 'p', meaning: 'The causal inference test that the source drives the target.' },
    { name: 'p_cit_reactive', shown: 'p', meaning: 'The same, that the target drives the source.' },
    {
      name: 'confidence',
      shown: 'decimal',
      meaning: GLOSSARY.confidence,
    },
    { name: 'reverse_confidence', shown: 'decimal', meaning: 'The same, that the target is upstream of the source.' },
    { name: 'reason', shown: 'text', meaning: 'Why the pair could not be tested.' },
  ],
};
