import { mount } from '../../components/mount';
import { Stopped } from '../../components/Stopped';

mount(<Stopped attemptId={location.hash.slice(1)} />);
