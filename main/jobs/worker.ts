import { outcomeOf, type Outcome } from '../../engine/words/userError.ts';
import { tasks, type TaskName } from './tasks.ts';

export default function runTask({ name, input }: { name: TaskName; input: never }): Promise<Outcome<unknown>> {
  return outcomeOf((): unknown => tasks[name](input));
}
