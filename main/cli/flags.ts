// Makes a command's flags from an analysis's settings, so that the two cannot drift apart.
import { InvalidArgumentError, Option, type Command } from 'commander';
import Papa from 'papaparse';
import { z } from 'zod';
import { readNamedColumns } from '../../engine/formats/nameLists.ts';
import { parseNumber } from '../../engine/formats/numbers.ts';
import { BARS, VERDICTS } from '../../engine/words/verdicts.ts';
import type { EdgeFilter } from '../../preload/contract.ts';
import { flags, type Flag } from '../analyses/kind.ts';
import { checked, kebabCase } from '../checked.ts';
import { MOST_WORKERS } from '../jobs/pool.ts';
import { edgeFilter } from '../requests.ts';

/** A comma-separated list. A name with a comma in it goes in double quotes. */
export function parseNames(text: string, earlier: string[] = []): string[] {
  const names = Papa.parse<string[]>(text, { delimiter: ',' })
    .data.flat()
    .map((name) => name.trim())
    .filter(Boolean);
  if (names.length === 0) throw new InvalidArgumentError('Give at least one name.');
  return text.toLowerCase() === 'none' ? earlier : [...earlier, ...names];
}

export function parseNumberFlag(text: string): number {
  const value = parseNumber(text, '.');
  if (Number.isNaN(value)) throw new InvalidArgumentError('It must be a number.');
  return value;
}

export function parseId(text: string): number {
  if (!/^\d{1,9}$/.test(text)) throw new InvalidArgumentError('It must be a whole number.');
  return Number(text);
}

function parseFilter(text: string, earlier: object[] = []): object[] {
  // "sex=F,batch=1,2" is two conditions: a comma starts another only where a name and = follow.
  const conditions = text.split(/,(?=[^,=]+=)/).map((condition) => /^([^=]+)=+(.+)$/.exec(condition));
  return [
    ...earlier,
    ...conditions.map((parts) => {
      if (!parts) throw new InvalidArgumentError('Write it as attribute=value, such as sex=F.');
      return { attribute: parts[1].trim(), labels: parseNames(`"${parts[2].split(',').join('","')}"`) };
    }),
  ];
}

const PARSERS: Partial<Record<Flag['written'], (text: string, earlier: never) => unknown>> = {
  number: parseNumberFlag,
  names: parseNames,
  filter: parseFilter,
};

export function analysisOption(): Option {
  return new Option('--analysis <number>', 'which analysis (default: the latest that fits the command)').argParser(
    parseId,
  );
}

export function workersOption(): Option {
  return new Option('--workers <number>', 'threads to use; results do not depend on it').argParser((text) => {
    const workers = parseNumberFlag(text);
    if (Number.isInteger(workers) && workers >= 1 && workers <= MOST_WORKERS) return workers;
    throw new InvalidArgumentError(`It must be a whole number from 1 to ${MOST_WORKERS}.`);
  });
}

export interface FilterFlags {
  verdicts?: string[];
  minOca?: number;
  minConfidence?: number;
  hideExplained?: boolean;
  asAsked?: boolean;
}

export function addFilterOptions(command: Command, otherwise: string): Command {
  return command
    .option('--verdicts <list>', `only these, out of ${VERDICTS.join(', ')} (default: ${otherwise})`, parseNames)
    .option('--min-oca <number>', 'only arrows that score this much', parseNumberFlag)
    .option(
      '--min-confidence <0 to 1>',
      'only directions with this confidence, of any verdict or call unless some are named',
      parseNumberFlag,
    )
    .option('--as-asked', 'only arrows that run from the --from traits, or to the --to traits')
    .option('--hide-explained', 'leave out arrows that a longer path explains');
}

export function filterOf({
  verdicts,
  minOca,
  minConfidence,
  hideExplained,
  asAsked,
}: FilterFlags): EdgeFilter | undefined {
  if ((verdicts ?? minOca ?? minConfidence ?? hideExplained ?? asAsked) === undefined) return undefined;
  return checked(edgeFilter, {
    verdicts:
      verdicts?.map((verdict) => verdict.toLowerCase()) ??
      (minConfidence === undefined ? ['supported', 'suggestive'] : VERDICTS),
    minOca: minOca ?? BARS.oca,
    minConfidence,
    hideExplained,
    asAsked,
  });
}

export function optionsOf(request: z.ZodObject): Option[] {
  return Object.entries<z.ZodType>(request.shape).map(([name, schema]) => {
    const { help, written, placeholder = written === 'table' ? 'file' : written } = flags.get(schema)!;
    const option = new Option(`--${kebabCase(name)}${written === 'switch' ? '' : ` <${placeholder}>`}`, help);
    const parse = PARSERS[written];
    return parse ? option.argParser(parse as (text: string, earlier: unknown) => unknown) : option;
  });
}

/** The request that these flag values make, with each named file read into its rows. */
export async function requestOf(
  request: z.ZodObject,
  values: Record<string, unknown>,
): Promise<Record<string, unknown>> {
  const entries = Object.entries<z.ZodType>(request.shape).filter(([name]) => values[name] !== undefined);
  const read = entries.map(async ([name, schema]): Promise<[string, unknown]> => {
    const { written } = flags.get(schema)!;
    const listFiles = written === 'names' && (values[name] as string[]).some((item) => item.startsWith('@'));
    if (written !== 'table' && written !== 'first-column' && !listFiles) return [name, values[name]];
    const { readGrid, readNameList } = await import('../import/readFile.ts');
    if (written === 'first-column') return [name, await readNameList(values[name] as string, true)];
    if (listFiles) {
      const lists = (values[name] as string[]).map(async (item) =>
        item.startsWith('@') ? readNameList(item.slice(1)) : [item],
      );
      return [name, (await Promise.all(lists)).flat()];
    }
    const { items } = z.toJSONSchema(schema) as { items: { required: string[]; properties: object } };
    return [
      name,
      readNamedColumns(await readGrid(values[name] as string), items.required, Object.keys(items.properties)),
    ];
  });
  return Object.fromEntries(await Promise.all(read));
}
