/** A number as people give it: exact, between two ends, or with no upper end. */
export interface Amount {
  readonly value: number;
  readonly low: number;
  readonly high: number | null;
}

export function exactly(value: number): Amount {
  return { value, low: value, high: value };
}

export function between(low: number, high: number): Amount {
  return { value: (low + high) / 2, low, high };
}

export function atLeast(value: number): Amount {
  return { value, low: value, high: null };
}

export function scale({ value, low, high }: Amount, factor: number): Amount {
  return { value: value * factor, low: low * factor, high: high === null ? null : high * factor };
}

export function add(one: Amount, other: Amount): Amount {
  const high = one.high === null || other.high === null ? null : one.high + other.high;
  return { value: one.value + other.value, low: one.low + other.low, high };
}

/** Never less than nothing. */
export function subtract(whole: Amount, part: Amount): Amount {
  return {
    value: Math.max(0, whole.value - part.value),
    low: Math.max(0, whole.low - (part.high ?? Infinity)),
    high: whole.high === null ? null : Math.max(0, whole.high - part.low),
  };
}

export function multiply(one: Amount, other: Amount): Amount {
  const low = one.low * other.low;
  if (one.high !== null && other.high !== null) return between(low, one.high * other.high);
  return atLeast(low);
}
