import { mount } from '../../components/mount';
import { Popup } from '../../components/popup/Popup';
import { popupCards } from '../../features/popup';

mount(<Popup cards={popupCards} />);
