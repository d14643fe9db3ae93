// Generated from the server's Structs by generate.py. Don't edit it.

declare namespace Server {
  interface AddFoes {
    do: "add";
    foe: string;
    at: string;
    count: number;
    side: string;
    hidden: boolean;
  }

  interface Aim {
    chance: number | null;
    chance_of: string;
    guess: boolean;
    stands: boolean;
    damage: number | null;
    damage_dealt: number | null;
    kill: number | null;
    fell: number | null;
    estimate: boolean;
    figures: Figure[];
    command: string;
    does: string;
    reason: string;
    price: string;
    warning: string;
    square: string;
    target: string | null;
    area: AimedArea | null;
  }

  interface AimedArea {
    diameter: number;
    inside: string[];
  }

  interface AlignPicture {
    do: "align";
    left: number;
    top: number;
    width: number;
    height: number;
  }

  interface AttackStats {
    uses: number;
    hits: number;
    damage: number;
  }

  interface AutoplayStatus {
    tactic: string;
    pace: string;
    always: boolean;
    foes_turn: boolean;
    playing: boolean;
    steps: string[];
    waiting: string;
    halted: string;
    tactics: string[];
    paces: string[];
  }

  interface BackupCard {
    id: string;
    made: string;
    kept_as: string;
    last: BackupEnd | null;
  }

  interface BackupEnd {
    number: number;
    text: string;
  }

  interface BackupsPage {
    backups: BackupCard[] | null;
    failure: string;
    minutes: number;
    limit: number;
  }

  interface BalancingAnswer {
    before: TrialVerdict;
    trial: TrialVerdict;
    harder: TrialVerdict | null;
    met: boolean;
    applied: boolean;
  }

  interface BalancingProgress {
    doing: string;
    share: number;
    fights: number;
  }

  interface BalancingStatus {
    id: string;
    scene: number;
    title: string;
    stale: boolean;
    running: boolean;
    error: string;
    target: string;
    progress?: BalancingProgress;
    answer?: BalancingAnswer;
  }

  interface Bin {
    high: number;
    label: string;
    low: number;
  }

  interface BookCard {
    name: string;
    title: string;
    about: string;
    scenes: SampleCard[];
  }

  interface BriefOdds {
    chance: number | null;
    chance_of: string;
    guess: boolean;
    stands: boolean;
    damage: number | null;
    damage_dealt: number | null;
    kill: number | null;
    fell: number | null;
    estimate: boolean;
    figures: Figure[];
  }

  interface Button {
    chance: number | null;
    chance_of: string;
    guess: boolean;
    stands: boolean;
    damage: number | null;
    damage_dealt: number | null;
    kill: number | null;
    fell: number | null;
    estimate: boolean;
    figures: Figure[];
    label: string;
    verb: string;
    about: string;
    does: string;
    command: string | null;
    reason: string;
    price: string;
    warning: string;
    aims: Aim[];
  }

  interface CampaignCard {
    id: string;
    name: string;
    played: string;
    open: boolean;
    backup: string | null;
  }

  interface CampaignImported {
    ok: boolean;
    id: string;
  }

  interface ChangeRedone {
    ok: boolean;
    redone: string;
  }

  interface ChangeUndone {
    ok: boolean;
    undone: string;
  }

  interface CharacterSaved {
    ok: boolean;
    next: string;
  }

  interface ChartSeries {
    text: string;
    meaning: string;
    mean: number;
    spread: number;
    median: number;
    lowest: number;
    highest: number;
    chances: number[];
    at_least: number[];
    percents: Percents;
  }

  interface Choice {
    chance: number | null;
    chance_of: string;
    guess: boolean;
    stands: boolean;
    damage: number | null;
    damage_dealt: number | null;
    kill: number | null;
    fell: number | null;
    estimate: boolean;
    figures: Figure[];
    command: string;
    does: string;
    reason: string;
    price: string;
    warning: string;
  }

  interface CommandOdds {
    chance: number | null;
    chance_of: string;
    guess: boolean;
    stands: boolean;
    damage: number | null;
    damage_dealt: number | null;
    kill: number | null;
    fell: number | null;
    estimate: boolean;
    figures: Figure[];
    price: string;
    warning: string;
    targets: TargetOdds[];
    area: CoveredArea | null;
  }

  interface CommandReply {
    ok: boolean;
    stamp: string;
    waiting?: string;
    lines?: string[];
  }

  interface ConditionBadge {
    name: string;
    title: string;
  }

  interface ConditionDetails {
    name: string;
    title: string;
    about: string;
    ending: string;
    status: string;
    dt: number | null;
  }

  interface ContentRow {
    kind: string;
    entry: Record<string, unknown>;
    source: string;
    hidden_by: string | null;
  }

  interface ContentSaved {
    ok: boolean;
    name: string;
  }

  interface CoveredArea {
    squares: string[];
    inside: string[];
  }

  interface CreatureDot {
    name: string;
    side: string;
    at: number;
    party: boolean;
    centre: [number, number];
  }

  interface CreatureReport {
    side: string;
    max_hp: number;
    drops: Rate;
    dies: Rate;
    hp_left: Mean;
    attacks: Record<string, AttackStats>;
  }

  interface CreatureView {
    name: string;
    side: string;
    at: string;
    x: number;
    y: number;
    party: boolean;
    player: string | null;
    acting: boolean;
    up: boolean;
    dead: boolean;
    dying: boolean;
    lying: boolean;
    health: "badly hurt" | "dead" | "down" | "hurt" | "unhurt";
    hp: number | null;
    max_hp: number | null;
    temp_hp: number | null;
    defense: number | null;
    pips: [string, boolean][];
    conditions: ConditionBadge[];
    sheet: string | null;
    icon: string;
    picture: string | null;
    hidden?: boolean;
    id?: number;
    unseen?: boolean;
    shown?: string;
    mine?: boolean;
  }

  interface DeletedHomebrew {
    kind: string;
    name: string;
    number: number;
  }

  interface DeletedScene {
    id: number;
    name: string;
  }

  interface DesignerForms {
    forms: VerbForm[];
    skills: string[];
  }

  interface DesignerOfferView {
    verb: string;
    creature: string;
    target: string | null;
    command: string;
    about: string;
    form: VerbForm;
  }

  interface Destination {
    feet: number;
    path: string[];
    provokes: string[];
    dangerous: boolean;
    command: string;
  }

  interface DiceChart {
    bins: Bin[];
    series: ChartSeries[];
    refusals: (string | null)[];
  }

  interface DiceReading {
    meaning?: string;
    fault?: string;
    pointer?: string;
  }

  interface DiceReadings {
    readings: DiceReading[];
  }

  interface DiceRequestView {
    id: number;
    command: string | null;
    creature: string | null;
    label: string;
    text: string;
    sides: number[];
  }

  interface Distance {
    feet: number;
  }

  interface DrawWall {
    do: "draw";
    kind: "door" | "open door" | "wall" | "window";
    line: [[number, number], [number, number]];
  }

  interface EditorCreature {
    id: number;
    name: string;
    kind: string;
    side: string;
    at: string;
    party: boolean;
    placeholder: boolean;
    hidden: boolean;
    dead: boolean;
    walled_in: boolean;
    icon: string;
    picture: string | null;
  }

  interface EditorPicture {
    file: string;
    left: number;
    top: number;
    width: number;
    height: number;
    columns: number;
    rows: number;
    url: string | null;
  }

  interface EditorScene {
    stamp: string;
    open: boolean;
    rows: string[];
    walls: WallData[];
    picture: EditorPicture | null;
    fog: boolean;
    creatures: EditorCreature[];
    foes: string[];
    awaited: string[];
    undo: string | null;
    redo: string | null;
    map_version: string;
    update: MapUpdate | null;
  }

  interface EraseWalls {
    do: "erase";
    lines: [[number, number], [number, number]][];
  }

  interface ExperimentStatus {
    id: string;
    scene: number;
    title: string;
    stale: boolean;
    running: boolean;
    error: string;
  }

  interface Experiments {
    simulation: SimulationStatus | null;
    balancing: BalancingStatus | null;
  }

  interface Figure {
    value: string;
    words: string;
  }

  interface ForecastReply {
    scene: number;
    settled: boolean;
    visiting?: boolean;
    verdict?: Verdict | null;
    reason?: string;
  }

  interface FormClause {
    tokens: (WordToken | SlotToken)[];
    optional: boolean;
    on: boolean;
    repeats: boolean;
    repeats_last_slot?: boolean;
  }

  interface FormField {
    kind: "checkbox" | "choice" | "creature" | "dice" | "group" | "list" | "long_text" | "map" | "mixed" | "number" | "picture" | "rest" | "square" | "text";
    label: string;
    name?: string;
    help?: string;
    required?: boolean;
    default?: unknown;
    placeholder?: string;
    choices?: (string | number)[];
    choice_labels?: string[];
    minimum?: number | null;
    maximum?: number | null;
    whole?: boolean;
    numeric?: boolean;
    keypad?: boolean;
    min_length?: number;
    max_length?: number | null;
    fields?: FormField[];
    item?: FormField | null;
    key?: FormField | null;
  }

  interface GameName {
    name: string;
    title: string;
  }

  interface GameSamples {
    name: string;
    title: string;
    samples: SampleCard[];
  }

  interface GroundItem {
    at: string;
    icon: string;
    name: string;
  }

  interface HeldCommandView {
    command: string;
    by: string;
    mine: boolean;
    why: string;
  }

  interface Hero {
    name: string;
    icon: string;
    taken: boolean;
    about: string;
    summary: string;
  }

  interface Heroes {
    heroes: Hero[];
  }

  interface HistoryStep {
    text: string;
    serial: number;
  }

  interface HomebrewPage {
    last: HistoryStep | null;
    redo: HistoryStep | null;
    limit: number;
    game: GameName;
    entries: ContentRow[];
    packs: PackCard[];
    deleted: DeletedHomebrew[];
    forms: Record<string, FormField[]>;
    schemas: Record<string, Record<string, unknown>>;
    suggestions: Record<string, string[]>;
  }

  interface HouseRulesPage {
    last: HistoryStep | null;
    redo: HistoryStep | null;
    limit: number;
    game: string;
    values: Record<string, unknown>;
    form: FormField[];
    schema: Record<string, unknown>;
    modules: ModuleSwitch[];
  }

  interface ImportedScene {
    ok: boolean;
    scene: number | null;
    summary: string;
    notes: string[];
    better_shift: [number, number] | null;
  }

  interface Invitation {
    ok: boolean;
    open: boolean;
    link: string | null;
    other_links: string[];
    watch_link: string | null;
    qr: string | null;
    warning?: string;
  }

  interface LastingArea {
    about: string;
    ends: string;
    icon: string;
    look: string;
    name: string;
    squares: string[];
  }

  interface LogItem {
    id: number;
    by: string;
    text?: string;
    secret?: boolean;
    lines: ShownLine[];
  }

  interface LogPage {
    log: LogItem[];
  }

  interface MapPicture {
    tiles: PictureTile[];
  }

  interface MapUpdate {
    row_runs: [number, number][];
    added_rows: string[];
    wall_runs: [number, number][];
    added_walls: WallData[];
  }

  interface MapView {
    width: number;
    height: number;
    rows: string[];
    walls: WallView[];
    picture: MapPicture | null;
  }

  interface Mean {
    mean: number;
    low: number;
    high: number;
  }

  interface ModuleSwitch {
    name: string;
    title: string;
    about: string;
    on: boolean;
  }

  interface MoveCost {
    price: string;
    warning: string;
    reason: string;
    risk: BriefOdds | null;
  }

  interface MoveCreature {
    do: "move";
    name: string;
    to: string;
  }

  interface Notice {
    id: number;
    text: string;
  }

  interface OfferChoice {
    chance: number | null;
    chance_of: string;
    guess: boolean;
    stands: boolean;
    damage: number | null;
    damage_dealt: number | null;
    kill: number | null;
    fell: number | null;
    estimate: boolean;
    figures: Figure[];
    command: string;
    does: string;
    reason: string;
    price: string;
    warning: string;
    label: string;
    target: string | null;
  }

  interface OfferView {
    creature: string;
    verb: string;
    mine: boolean;
    seat: string;
    choices: OfferChoice[];
  }

  interface OpenFailure {
    id: string;
    error: string;
    backup: string | null;
  }

  interface OpenRefused {
    id: string;
    error: string;
    backup: string | null;
    ok: boolean;
  }

  interface OwnSeat {
    id: string;
    name: string;
    role: "designer" | "guest" | "player" | "spectator";
    creatures: string[];
    real_dice: boolean;
    always_pass: boolean;
    can_finish_turn: boolean;
    done: boolean;
    notice: Notice | null;
    undo: string | null;
    redo: string | null;
  }

  interface PackCard {
    file: string;
    title: string;
    about: string;
    hide: string[];
    counts: Record<string, number>;
  }

  interface PaintSquares {
    do: "paint";
    ground: "#" | "," | "-" | "." | "=" | "^" | "~";
    squares: string[];
  }

  interface Part {
    faces?: number[];
    kind: string;
    marks: string[];
    sides?: number;
    text: string;
    value?: number;
  }

  interface Percents {
    chances: string[];
    at_least: string[];
  }

  interface PictureStored {
    ok: boolean;
    file: string;
  }

  interface PictureTile {
    x: number;
    y: number;
    width: number;
    height: number;
    url: string;
  }

  interface PingEvent {
    square: string;
    by: string;
  }

  interface PlaceParty {
    do: "party";
    at: string;
  }

  interface PrepPage {
    last: HistoryStep | null;
    redo: HistoryStep | null;
    limit: number;
  }

  interface Preview {
    name: string;
    stamp: string;
    mine: boolean;
    facts: SheetFact[];
    conditions: ConditionDetails[];
    peril: number | null;
    move: MoveCost | null;
    reach: Record<string, Destination>;
    buttons: Button[];
    forms: VerbForm[];
  }

  interface Rate {
    rate: number;
    low: number;
    high: number;
  }

  interface RecapChapter {
    title: string;
    lines: ShownLine[];
  }

  interface RecapPage {
    chapters: RecapChapter[];
    page: number;
    pages: number;
  }

  interface Refused {
    ok: boolean;
    error: string;
    confirm?: boolean;
  }

  interface RemoveCreature {
    do: "remove";
    name: string;
  }

  interface RemovePicture {
    do: "bare";
  }

  interface RemoveTokenPicture {
    do: "faceless";
    name: string;
  }

  interface Replay {
    first: ReplayFrame;
    steps: ReplayStep[];
    cut: boolean;
  }

  interface ReplayFrame {
    scene: SceneView;
    map: MapView;
    sight: null;
    ground: GroundItem[];
    areas: LastingArea[];
    creatures: Record<string, CreatureView>;
    lines: ShownLine[];
  }

  interface ReplayStep {
    command: string;
    creatures: Record<string, CreatureView | null>;
    lines: ShownLine[];
    scene?: SceneView;
    map?: MapView;
    ground?: GroundItem[];
    areas?: LastingArea[];
  }

  interface RequestedCheckView {
    id: number;
    creature: string;
    text: string;
    mine: boolean;
  }

  interface ResizeMap {
    do: "resize";
    columns: number;
    rows: number;
  }

  interface Risk {
    name: string;
    drops: Rate;
    dies: Rate;
  }

  interface RollReply {
    ok: boolean;
    stamp: string;
    total: number;
    text: string;
    parts: Part[];
  }

  interface RoundsReport {
    mean: number;
    low: number;
    high: number;
    fights: Record<string, number>;
  }

  interface SampleCard {
    id: string;
    title: string;
    about: string;
  }

  interface SceneAdded {
    ok: boolean;
    scene: number;
  }

  interface SceneArrival {
    party: string[];
    strangers: string[];
    waiting: string[];
    copies: string[];
    way: "bring" | "leave" | "replace";
    fighting: boolean;
  }

  interface SceneCard {
    id: number;
    name: string;
    system: string;
    about: string;
    rating: string;
    map: string[];
    wall: WallData[];
    open: boolean;
    round: number;
    creatures: CreatureDot[];
  }

  interface SceneChoice {
    id: number;
    name: string;
    open: boolean;
  }

  interface SceneDetails {
    details: Record<string, unknown>;
    form: FormField[];
    schema: Record<string, unknown>;
  }

  interface SceneFact {
    label: string;
    value: string;
  }

  interface SceneParts {
    scene: SceneView;
    map: MapView;
    sight: string[] | null;
    ground: GroundItem[];
    areas: LastingArea[];
    creatures: CreatureView[];
    log: LogItem[];
  }

  interface SceneView {
    title: string;
    about: string;
    game: string;
    round: number;
    turn: string | null;
    designer_acting: boolean;
    order: string[];
    by_sides: boolean;
    winner: string | null;
    clock: string;
    fog: boolean;
    budget: string;
    defense: string;
    sides: string[];
    facts: SceneFact[];
  }

  interface ScenesPage {
    last: HistoryStep | null;
    redo: HistoryStep | null;
    limit: number;
    scenes: SceneCard[];
    deleted: DeletedScene[];
    games: GameSamples[];
    game: string;
    longest_side: number;
    zip_limit: number;
  }

  interface SeatLink {
    ok: boolean;
    link: string;
    qr: string;
  }

  interface SeatRemoved {
    ok: boolean;
    invitation: Invitation | null;
  }

  interface SeatView {
    id: string;
    name: string;
    role: "designer" | "guest" | "player" | "spectator";
    creatures: string[];
    online: boolean;
    done: boolean;
    awaited: boolean;
    real_dice: boolean;
  }

  interface SetFog {
    do: "fog";
    on: boolean;
  }

  interface SetHidden {
    do: "hide";
    name: string;
    hidden: boolean;
  }

  interface SheetFact {
    group: string;
    label: string;
    value: string;
    why: string;
  }

  interface ShownLine {
    kind: string;
    parts: ShownPart[];
  }

  interface ShownPart {
    text: string;
    who?: string | null;
  }

  interface SideChoice {
    name: string;
    creatures: string[];
  }

  interface SimulationChoices {
    scenes: SceneChoice[];
    sides: SideChoice[];
    round: number;
    tactics: string[];
    usual: string;
    party_can_come: boolean;
  }

  interface SimulationReport {
    fights: number;
    attack_rolls: number;
    wins: Record<string, Rate>;
    draws: number;
    any_drop: Record<string, Rate>;
    any_death: Record<string, Rate>;
    rounds: RoundsReport;
    creatures: Record<string, CreatureReport>;
    party: string;
    worst_fight: number | null;
    draw: Rate;
  }

  interface SimulationStatus {
    id: string;
    scene: number;
    title: string;
    stale: boolean;
    running: boolean;
    error: string;
    planned: number;
    seed: number;
    tactics: Record<string, string>;
    verdict: Verdict | null;
    report: SimulationReport | null;
    worst: number | null;
  }

  interface SlotToken {
    token: "slot";
    kind: "checkbox" | "choice" | "creature" | "dice" | "group" | "list" | "long_text" | "map" | "mixed" | "number" | "picture" | "rest" | "square" | "text";
    label: string;
    name?: string;
    help?: string;
    required?: boolean;
    default?: unknown;
    placeholder?: string;
    choices: (string | number)[];
    choice_labels?: string[];
    minimum?: number | null;
    maximum?: number | null;
    whole?: boolean;
    numeric?: boolean;
    keypad?: boolean;
    min_length?: number;
    max_length?: number | null;
    fields?: FormField[];
    item?: FormField | null;
    key?: FormField | null;
    slot: string;
    optional: boolean;
    choices_by_creature?: Record<string, string[]> | null;
  }

  interface Stamped {
    ok: boolean;
    stamp: string;
  }

  interface StartChoices {
    campaigns: CampaignCard[];
    trouble: OpenFailure | null;
    games: BookCard[];
    modules: BookCard[];
    deleted: CampaignCard[];
  }

  interface Suggestion {
    steps: string[];
    stamp: string;
  }

  interface TableView {
    campaign: string;
    paused: boolean;
    real_dice: boolean;
    invited: boolean;
    backup_failure?: string;
  }

  interface TargetOdds {
    name: string;
    damage: number;
    damage_dealt: number;
    fell: number | null;
    kill: number | null;
    figures: Figure[];
  }

  interface TrialVerdict {
    word: string;
    grade: number;
    party: string;
    fights: number;
    wins: Rate;
    any_death: Rate;
    rounds: number;
    risks: Risk[];
    change: string;
    commands: string[];
  }

  interface UndoSteps {
    undo: HistoryStep | null;
    redo: HistoryStep | null;
  }

  interface VerbForm {
    verb: string;
    title: string;
    about: string;
    usage: string;
    prefix: string;
    clauses: FormClause[];
  }

  interface Verdict {
    word: string;
    grade: number;
    party: string;
    fights: number;
    wins: Rate;
    any_death: Rate;
    rounds: number;
    risks: Risk[];
  }

  interface View {
    scene: SceneView;
    map: MapView;
    sight: string[] | null;
    ground: GroundItem[];
    areas: LastingArea[];
    creatures: CreatureView[];
    log: LogItem[];
    you: OwnSeat;
    table: TableView;
    offers: OfferView[];
    twists: DesignerOfferView[];
    asks: RequestedCheckView[];
    waiting: HeldCommandView[];
    dice: DiceRequestView | null;
    notes: string;
    stamp: string;
    seats: SeatView[];
  }

  interface WallData {
    kind: string;
    open: boolean;
    points: number[][];
  }

  interface WallView {
    kind: string;
    points: number[][];
    open: boolean;
    door: number | null;
  }

  interface WizardPick {
    control: string;
    choice: string;
    texts: string[];
  }

  interface WizardReply {
    ok: boolean;
    state: WizardState;
    command: string;
    html: string;
  }

  interface WizardState {
    draft: Record<string, unknown>;
    step: number;
    name: string;
    before: Record<string, unknown>;
    starting: boolean;
    player: string;
    pick: WizardPick | null;
  }

  interface WordToken {
    token: "word";
    word: string;
    optional: boolean;
  }
}
