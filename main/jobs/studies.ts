import type { Study } from '../../engine/study/study.ts';
import { loadStudy, type DataVersion } from '../project/data.ts';

/** One version of an open project's data. `session` tells apart two projects that had the same path. */
export interface OpenData {
  project: string;
  session: string;
  data: DataVersion;
}

let last: { key: string; study: Study } | undefined;

/** Browsing asks for the same data again and again, so each thread keeps the last. */
export function studyOf({ project, session, data }: OpenData): Study {
  const key = JSON.stringify([session, data]);
  if (last?.key !== key) last = { key, study: loadStudy(project, data) };
  return last.study;
}
