import type { ServiceRequest } from 'fhir/r4.js';
import { LRUCache } from 'lru-cache';
import type { Card } from '../../server/cards/card.ts';
import type { ServiceDefinition } from '../../server/hooks/services.ts';
import { HttpError } from '../../server/http-error.ts';
import type { Hospital } from '../hospital/index.ts';
import type { CardsView, OutcomeBody } from './schemas.ts';

/** Calls Gleaner's services over HTTP, as an EHR does. */
export class CdsClient {
  readonly #hospital: Hospital;
  readonly #servicesUrl: string;
  readonly #shown = new LRUCache<string, { card: Card; serviceId: string }>({ max: 1000 });

  constructor(hospital: Hospital, gleanerUrl: string) {
    this.#hospital = hospital;
    this.#servicesUrl = `${gleanerUrl}/cds-services`;
  }

  async discover(): Promise<ServiceDefinition[]> {
    return (await this.#call<{ services: ServiceDefinition[] }>('')).services;
  }

  async callHook(service: ServiceDefinition, patientId: string): Promise<Card[]> {
    const request = await this.#hospital.hookRequest(service, patientId);
    const { cards } = await this.#call<{ cards: Card[] }>(`/${service.id}`, request);
    for (const card of cards) this.#shown.set(card.uuid, { card, serviceId: service.id });
    return cards;
  }

  async viewPatient(patientId: string): Promise<CardsView> {
    const services = (await this.discover()).filter(({ hook }) => hook === 'patient-view');
    const cards = await Promise.all(services.map((service) => this.callHook(service, patientId)));
    const orders = await this.#hospital.search<ServiceRequest>(
      `ServiceRequest?patient=Patient/${patientId}&status=active`,
    );
    return { cards: cards.flat(), orders: orders.flatMap(({ code }) => code?.text ?? []) };
  }

  /** Signs an accepted suggestion's order, and sends the feedback. */
  async answerCard(answer: OutcomeBody): Promise<void> {
    const shown = this.#shown.get(answer.card);
    if (!shown) throw new HttpError(404, 'This card is out of date. Open the chart again.');
    const { card, serviceId } = shown;
    const details =
      answer.outcome === 'accepted'
        ? { acceptedSuggestions: [{ id: await this.#sign(card, answer.suggestion) }] }
        : {
            overrideReason: {
              reason: card.overrideReasons.find(({ code }) => code === answer.reason),
            },
          };
    this.#shown.delete(card.uuid);
    const outcomeTimestamp = new Date().toISOString();
    const feedback = [{ card: card.uuid, outcome: answer.outcome, outcomeTimestamp, ...details }];
    await this.#call(`/${serviceId}/feedback`, { feedback });
  }

  async #sign({ suggestions }: Card, id: string): Promise<string> {
    const draft = suggestions?.find(({ uuid }) => uuid === id)?.actions[0].resource;
    if (draft?.resourceType !== 'ServiceRequest')
      throw new HttpError(404, 'The card has no such suggestion.');
    await this.#hospital.save({ ...draft, status: 'active', authoredOn: new Date().toISOString() });
    return id;
  }

  async #call<Reply>(path: string, body?: object): Promise<Reply> {
    const post = {
      method: 'POST',
      headers: { 'Content-Type': 'application/json' },
      body: JSON.stringify(body),
    };
    const reply = await fetch(this.#servicesUrl + path, body && post);
    const answer = (await reply.json()) as Reply & { error?: string };
    if (!reply.ok) throw new HttpError(502, `Gleaner answered ${reply.status}. ${answer.error}`);
    return answer;
  }
}
