import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { afterAll, beforeAll } from '@jest/globals';
import type { Observation } from 'fhir/r4.js';
import { startDemo, type Demo } from '../../src/demo/start.ts';

/** The demo for one test file, with Gleaner on another site than the EHR, as in a hospital. */
export function useDemo() {
  let demo: Demo;
  let gleanerUrl: string;
  beforeAll(async () => {
    const port = await freePort();
    gleanerUrl = `http://localhost:${port}`;
    demo = await startDemo({ port, settings: { GLEANER_PUBLIC_URL: gleanerUrl } });
  });
  afterAll(() => demo.close());
  return {
    get hospital() {
      return demo.hospital;
    },
    get gleanerUrl() {
      return gleanerUrl;
    },
    chartUrl: (patientId: string) => `${demo.hospital.url}/ehr/#${patientId}`,
    launchUrl(patientId: string, iss = demo.hospital.fhirUrl) {
      const query = new URLSearchParams({ iss, launch: demo.hospital.createLaunch({ patientId }) });
      return `${gleanerUrl}/app/launch?${query.toString()}`;
    },
    /** The pack-year totals that stand in a patient's chart. */
    async packYears(patientId: string) {
      const query = `Observation?patient=Patient/${patientId}&code=401201003&status=final`;
      const found = await demo.hospital.search<Observation>(query);
      return found.map(({ valueQuantity }) => valueQuantity?.value);
    },
  };
}

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}
