export function DiffView(): null {
  return null;
}
