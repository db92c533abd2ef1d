import { readFileSync } from 'node:fs';
import { parseDelimited } from '../../engine/formats/delimited.ts';
import { readTables } from '../../engine/formats/readTables.ts';
import { createSharedMemory, Workspace } from '../../engine/numerics/workspace.ts';
import { createGenome } from '../../engine/qtl/genome.ts';
import { assembleStudy } from '../../engine/study/assemble.ts';
import { prepareCohort } from '../../engine/study/cohort.ts';
import { findCovariates } from '../../engine/study/selection.ts';

export function studyOfFile(path, cross) {
  const [{ tables, problems }] = readTables(
    [{ file: 'cross.csv', format: '', choices: {}, grid: parseDelimited('cross.csv', readFileSync(path, 'utf8')) }],
    [],
    {},
  );
  if (problems.length > 0) throw new Error(problems[0].message);
  return assembleStudy(tables, cross);
}

/** A study's genome under any covariates, always on the samples that have all of `required`. */
export class Mapping {
  workspace = new Workspace(createSharedMemory());
  study;

  constructor(study, required = []) {
    const { traits, groups } = findCovariates(study, required);
    const has = (sample) =>
      traits.every((trait) => !Number.isNaN(study.traitValues(trait)[sample])) &&
      groups.every(({ labels }) => labels[sample] !== null);
    this.study = { ...study, genotyped: study.genotyped.map((typed, sample) => typed && has(sample)) };
  }

  prepare(traits, adjust = [], interact = []) {
    const { workspace } = this;
    const { study } = new Mapping(this.study, [...adjust, ...interact]);
    const prepared = prepareCohort(workspace, study, {
      traits: traits.map((name) => study.traits.indexOf(name)),
      where: [],
      adjust,
      interact,
      transform: 'none',
    });
    return { workspace, ...prepared, ...createGenome(workspace, study, prepared, prepared.cohort.covariates) };
  }
}
