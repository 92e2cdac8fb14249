export function shorten(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1).toWellFormed()}…` : text;
}

/** A FHIR date as precise as it is given, without any time of day. */
export function withoutTime(date: string): string {
  return date.slice(0, 10);
}
