import { mount } from '../lib/mount.tsx';
import { Page } from '../ui/layout.tsx';
import { Empty } from '../ui/states.tsx';

mount(
  <Page title="Gleaner">
    <Empty>Open Gleaner from a patient’s chart.</Empty>
  </Page>,
);
