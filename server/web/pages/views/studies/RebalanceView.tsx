export function RebalanceView(): null {
  return null;
}
