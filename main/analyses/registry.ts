import { UserError } from '../../engine/words/userError.ts';
import type { AnalysisKind } from './kind.ts';
import { cmst } from './cmst/index.ts';
import { orient } from './orient/index.ts';
import { scan } from './scan/index.ts';

export const ANALYSIS_KINDS: Record<string, AnalysisKind> = { orient, scan, cmst };

export function kindNamed(name: string): AnalysisKind {
  if (Object.hasOwn(ANALYSIS_KINDS, name)) return ANALYSIS_KINDS[name];
  throw new UserError(`This Lodestone has no analysis called "${name}".`);
}
