// Importing a simulated study in each format: at one size, and with ten times the markers and traits.
import { mkdirSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { range } from '../../engine/numerics/lists.ts';
import { Random } from '../../engine/numerics/random.ts';
import { simulateF2 } from '../../engine/simulation/cross.ts';
import { FORMATS, smallStudy } from '../support/formats.ts';
import { measureCommand } from './importing.ts';
import { printRow } from './report.ts';

const SAMPLES = 200;
/** It has a file for each trait, and so is given a tenth of the traits. */
const ONE_A_FILE = 'GeneNetwork traits';
const tenth = (study) => ({ ...study, traits: study.traits.filter((_, i) => i % 10 === 0) });

function studyOf(count) {
  const random = new Random(1, 'formats');
  const markers = simulateF2(random, SAMPLES, { chromosomeLengthsCm: Array(19).fill(75), spacingCm: 1425 / count });
  return {
    ...smallStudy(3, SAMPLES),
    markers: markers.map(({ chromosome, cM, dosages }, i) => ({
      name: `rs${100 + i}`,
      chromosome,
      cM: Number(cM.toFixed(3)) + 0.5,
      bp: Math.round(2e6 * cM) + 1000,
      alleles: 'AG',
      dosages: [...dosages],
    })),
    traits: range(0, count).map((i) => ({
      name: `Gene${i}`,
      chromosome: String(1 + (i % 19)),
      start: 1e4 * (i + 1),
      values: range(0, SAMPLES).map(() => Number((8 + random.normal()).toFixed(4))),
    })),
  };
}

function importOnce(folder, { files, choices }) {
  const paths = Object.entries<string | Uint8Array>(files).flatMap(([name, content]) => {
    const own = `format/${name.replace('~', '')}`;
    mkdirSync(dirname(folder.at(own)), { recursive: true });
    const path = folder.write(own, content);
    return name.startsWith('~') ? [] : [path];
  });
  const sheets = choices?.sheets?.flatMap((sheet) => ['--sheet', sheet]) ?? [];
  const measured = measureCommand('import', folder.at('format/new.lodestone'), ...paths, ...sheets, '--no-checks');
  rmSync(folder.at('format'), { recursive: true });
  return `${measured.seconds.toFixed(2)} (${measured.megabytes})`;
}

export function benchFormats(folder) {
  const studies = [1000, 10_000].map(studyOf);
  printRow('Seconds (peak MB), 200 samples', '1,000 each', '10,000 each');
  for (const [name, write] of Object.entries(FORMATS))
    printRow(name, ...studies.map((study) => importOnce(folder, write(name === ONE_A_FILE ? tenth(study) : study))));
}
