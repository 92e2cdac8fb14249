/** The searches that a hook makes, by name. */
export function chartSearches(patientId: string): Record<string, string> {
  const patient = `patient=Patient/${encodeURIComponent(patientId)}`;
  return {
    documents: `DocumentReference?${patient}`,
    reports: `DiagnosticReport?${patient}`,
    observations: `Observation?${patient}&category=social-history`,
    conditions: `Condition?${patient}`,
    procedures: `Procedure?${patient}`,
    orders: `ServiceRequest?${patient}`,
  };
}
