/** Points at the first field of a dialog that is unfinished or out of range, and says whether there was none. */
export function allValid({ currentTarget }: { currentTarget: Element }): boolean {
  const invalid = currentTarget.closest('dialog')?.querySelector<HTMLInputElement>('input:invalid');
  invalid?.closest('details')?.setAttribute('open', '');
  return invalid?.reportValidity() ?? true;
}
