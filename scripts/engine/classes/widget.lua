---@meta

---A description of a part of the game's UI. It never changes, so one can be kept and shown again.
---@class GuiWidget

---The properties that can differ with a widget's state.
---@class WidgetPaint
---@field colour? vector|number[] Of its text. It is inherited.
---@field accent? vector|number[] Of what is full, switched on or in focus. It is inherited.
---@field opacity? number Of it and all that is in it.
---@field fill? vector|number[]|false The colour behind it, or the tint of its `background`.
---@field fill_opacity? number Of those two alone.
---@field lighten? number Moves `fill` towards white, or below 0 towards black.
---@field radius? number Of its corners.
---@field rim? number The thickness of a line round it.
---@field rim_colour? vector|number[] By default the accent.
---@field background? string|false An image behind it, drawn as a nine-slice.
---@field slice? number How many texels in from that image's edges the cuts are.
---@field slice_scale? number The units that one of those texels is drawn as.
---@field track? vector|number[] The colour of the empty part of a bar, a slider, a toggle or a scroll bar.

---What a theme's style may set, and any widget too: these, and those of `WidgetPaint`.
---@class WidgetStyle: WidgetPaint
---@field font? string As in `TextStyle`. Like the next eight, it is inherited.
---@field size? number The font's.
---@field line_height? number As a multiple of that.
---@field outline? number The thickness of a line round each letter.
---@field outline_colour? vector|number[] Of that line.
---@field focus_sound? string|false Played on the bus `interface` when the focus or a value moves.
---@field press_sound? string|false Likewise for a press.
---@field back_sound? string|false Likewise for going back.
---@field sound_volume? number Of those three.
---@field width? number|string Units, `fill` for what is left, `auto` for what it needs, or a share like `50%`.
---@field height? number|string Likewise.
---@field min_width? number In units.
---@field min_height? number In units.
---@field max_width? number In units.
---@field max_height? number In units.
---@field control_width? number Of a bar or a text input, or of the part that is beside a caption.
---@field padding? number|number[] Inside it: all round, across and down, or left, top, right and bottom.
---@field margin? number|number[] Likewise outside it.
---@field gap? number Between its children.
---@field align? "start"|"centre"|"end"|"fill" Where its children lie across it. A row centres them, and others fill.
---@field justify? "start"|"centre"|"end"|"between" Where they lie along it.
---@field text_align? "start"|"left"|"centre"|"right" Where each line of its text lies.
---@field anchor? string Its place in a stack or on the screen: `centre`, or like `top`, `right` and `bottom_left`.
---@field offset? vector|number[] Moves it, and nothing else.
---@field when_hovered? WidgetPaint Laid over the rest while the pointer is on it.
---@field when_focused? WidgetPaint Likewise while it has the focus.
---@field when_pressed? WidgetPaint Likewise while the mouse holds it.
---@field when_disabled? WidgetPaint Likewise while it is disabled.

---What any widget may be told: these, and those of `WidgetStyle`. Its children are the list in the same table: widgets,
---strings, lists of those, and false for none.
---@class WidgetProperties: WidgetStyle
---@field id? string|number Keeps its focus and its scrolling when it moves among others. Handlers are given it last.
---@field style? string The names of styles in the theme, with spaces between them.
---@field theme? table Inherited properties, and a `WidgetStyle` under each name of a style or a kind of widget.
---@field disabled? boolean Neither it nor what is in it can be worked.
---@field autofocus? boolean It has the focus when its screen opens.
---@field follow? Entity In a stack: puts its `anchor`, by default `bottom`, where that entity is drawn.
---@field above? number How many metres above the entity that is.
---@field modal? boolean On the outermost: the screen takes the keys and the gamepad, and blocks those beneath.
---@field layer? number On the outermost: higher ones lie in front. Within one, modal screens do, and then later ones.
---@field on_back? function|string On the outermost of a modal screen: hears Esc and its kin.
---@field [integer] any

---With those of `WidgetProperties`.
---@class GridProperties: WidgetProperties
---@field columns? integer By default 2.

---With those of `WidgetProperties`. The three together take the place of children, for a list of any length.
---@class ScrollProperties: WidgetProperties
---@field count? integer How many rows there are.
---@field row_height? number Of each.
---@field row? fun(index: integer): GuiWidget Asked only for the rows in view.

---With those of `WidgetProperties`.
---@class LabelProperties: WidgetProperties
---@field text? string|number It is shown as it is, with no markup.
---@field max_lines? integer It ends in an ellipsis after so many.

---With those of `WidgetProperties`.
---@class ImageProperties: WidgetProperties
---@field source string The image.
---@field tint? vector|number[] Multiplies it.
---@field angle? number Turns it clockwise.

---With those of `WidgetProperties`.
---@class BarProperties: WidgetProperties
---@field value? number From 0 to `max`.
---@field max? number By default 1.

---With those of `WidgetProperties`.
---@class DrawingProperties: WidgetProperties
---@field draw? fun(x: number, y: number, width: number, height: number) Runs in each frame.

---With those of `WidgetProperties`.
---@class ButtonProperties: WidgetProperties
---@field text? string What it says.
---@field on_press? function|string Given its id.

---With those of `WidgetProperties`.
---@class ToggleProperties: WidgetProperties
---@field text? string Its caption.
---@field value? boolean Whether it is on.
---@field on_change? function|string Given the new value, and its id.

---With those of `WidgetProperties`.
---@class SliderProperties: WidgetProperties
---@field text? string Its caption.
---@field value? number Where it stands.
---@field min? number By default 0.
---@field max? number By default 1.
---@field step? number Left out, a drag is smooth and a key moves a twentieth.
---@field on_change? function|string Given the new value, and its id.

---With those of `WidgetProperties`.
---@class ChoiceProperties: WidgetProperties
---@field text? string Its caption.
---@field options any[] Values, or tables of a `value` and the `text` to show for it.
---@field value? any The one that is chosen.
---@field on_change? function|string Given the new value, and its id.

---With those of `WidgetProperties`.
---@class TextInputProperties: WidgetProperties
---@field value? string The text.
---@field placeholder? string Shown faintly while that is empty.
---@field max_length? integer In letters; by default 256.
---@field keys? string[] The rows of the keys on the screen. The second half of them is what its shift key shows.
---@field on_change? function|string Given the new text, and its id.
---@field on_submit? function|string Given the text and its id, when the player accepts it.
