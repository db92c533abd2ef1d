import { UserError } from '../engine/words/userError.ts';

/** Work was stopped by something other than the user or its own settings, such as a full disk. It can go on later. */
export class Interruption extends UserError {}
