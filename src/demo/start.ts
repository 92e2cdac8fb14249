import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { localDay } from '../clinical/calendar.ts';
import { loadSettings, type Environment } from '../runtime/settings.ts';
import { startServer, type RunningServer } from '../server/start.ts';
import { mountEhr } from './ehr/index.ts';
import { startHospital, type Hospital } from './hospital/index.ts';
import { loadFixturePatients } from './patients/index.ts';
import { registerRegistry, registrySettings } from './registry.ts';

export interface DemoOptions {
  /** Gleaner's port and the hospital's. 0 takes any free one. */
  readonly port?: number;
  readonly hospitalPort?: number;
  /** Settings beside the demo's own. */
  readonly settings?: Environment;
}

export interface Demo {
  readonly hospital: Hospital;
  readonly server: RunningServer;
  close(): Promise<void>;
}

/** The invented hospital and the real service. It ignores the environment, and keeps nothing. */
export async function startDemo(options: DemoOptions = {}): Promise<Demo> {
  const hospital = await startHospital({ port: options.hospitalPort });
  const folder = await mkdtemp(join(tmpdir(), 'gleaner-demo-'));
  let server: RunningServer | undefined;
  async function close(): Promise<void> {
    await server?.close();
    await hospital.close();
    await rm(folder, { recursive: true, force: true });
  }
  try {
    for (const resource of loadFixturePatients(localDay())) await hospital.save(resource);
    const settings = loadSettings({
      GLEANER_FHIR_URL: hospital.fhirUrl,
      GLEANER_DATABASE_URL: join(folder, 'gleaner.db'),
      GLEANER_PORT: String(options.port ?? 0),
      GLEANER_SMART_CLIENT_ID: 'gleaner-app',
      GLEANER_BANNER: 'Demo: every patient, surgeon and user here is invented.',
      GLEANER_LOG_LEVEL: 'warn',
      ...registrySettings(hospital),
      ...options.settings,
    });
    server = await startServer(settings, { requiresAuth: false });
    mountEhr(hospital, server);
    registerRegistry(hospital, server);
    return { hospital, server, close };
  } catch (error) {
    await close();
    throw error;
  }
}
