/* Tells a watcher of each cell that is older than the running step, before the engine reads or writes it. */

static _Thread_local Watcher *watcher;

static Watcher *look_away(void)
{
    Watcher *w = watcher;
    watcher = NULL;
    return w;
}

/* Objects that are being freed are unwrapped too. */
static bool is_shared(uint64_t birth)
{
    return watcher && !is_own(watcher, birth) && watcher->rt->gc_phase == JS_GC_PHASE_NONE;
}

static void report(Cell cell)
{
    Watcher *w = look_away();
    w->effort++;
    w->on_touch(&cell);
    watcher = w;
}

static void notify(Notice notice, uint64_t subject)
{
    Watcher *w = look_away();
    if (w)
        w->on_notice(notice, subject);
    watcher = w;
}

static void lose_track(void)
{
    notify(NOTICE_LOST, 0);
}

static void touch_rest(void)
{
    if (watcher) {
        report((Cell){ .kind = CELL_REST, .key = JS_UNDEFINED, .owner = UINT64_MAX });
        watcher->rt->meter.rest = watcher->rt->meter.next_birth++;
    }
}

static no_inline void watch_object(JSObject *p)
{
    if (!watcher || watcher->rt->gc_phase != JS_GC_PHASE_NONE)
        return;
    /* The step's own view or resolver can stand for something older. */
    if (p->u.opaque && (is_typed_array(p->class_id) || p->class_id == JS_CLASS_DATAVIEW))
        watch_object(p->u.typed_array->buffer);
    if (p->u.opaque && (p->class_id == JS_CLASS_PROMISE_RESOLVE_FUNCTION || p->class_id == JS_CLASS_PROMISE_REJECT_FUNCTION))
        touched(p->u.promise_function_data->promise);
    if (is_own(watcher, p->birth))
        return;
    if (p->class_id >= JS_CLASS_MAP && p->class_id <= JS_CLASS_WEAKSET)
        p->u.map_state->owner = p;
    report((Cell){ .kind = CELL_OBJECT, .holder = p, .key = JS_UNDEFINED, .owner = p->birth });
    if (!has_known_state(p))
        touch_rest();
}

static no_inline void watch_property(JSObject *p, JSAtom atom)
{
    bool is_element = __JS_AtomIsTaggedInt(atom);
    bool is_plain_array =
        p->class_id == JS_CLASS_ARRAY && (!is_element || !p->fast_array || __JS_AtomToUInt32(atom) < p->u.array.count);
    if (p->is_exotic && !is_plain_array)
        watch_object(p);
    else if (is_shared(p->birth))
        report((Cell){ CELL_PROPERTY, atom, p, JS_UNDEFINED, p->birth, atom });
}

static inline JSObject *touched_element(JSValueConst object, JSValueConst index)
{
    if (IS_WATCHING() && JS_VALUE_GET_INT(index) >= 0)
        watch_property(UNSEEN_OBJ(object), __JS_AtomFromUInt32(JS_VALUE_GET_INT(index)));
    return UNSEEN_OBJ(object);
}

static no_inline void watch_variable(JSVarRef *variable)
{
    if (is_shared(variable->birth))
        report((Cell){ .kind = CELL_VARIABLE, .holder = variable, .key = JS_UNDEFINED, .owner = variable->birth });
}

/* A function that resumes uses its captured variables without a hook. */
static no_inline void watch_frame(JSStackFrame *frame)
{
    for (int index = 0; index < frame->var_ref_count; index++) {
        if (frame->var_refs[index])
            watch_variable(frame->var_refs[index]);
    }
}

/* An entry for one of the step's own objects can only be reached through that object. */
static no_inline void watch_entry(JSMapState *map, JSValueConst key)
{
    if (!map->owner || !is_keyed(map) || !is_shared(map->owner->birth))
        return;
    if (!JS_IsObject(key) || !is_own(watcher, UNSEEN_OBJ(key)->birth))
        report((Cell){ CELL_ENTRY, 0, map->owner, unsafe_unconst(key), ~map->owner->birth, hash_value(watcher, key) | 1 });
}

/* The results of a `Promise.all` and its count commute, so they are no cells until it completes. */
static int store_joined(JSContext *ctx, JSValueConst values, uint32_t index, JSValue value, int flags)
{
    if (is_shared(UNSEEN_OBJ(values)->birth))
        notify(NOTICE_STORED, hash_element(watcher, UNSEEN_OBJ(values), index, value));
    Watcher *w = look_away();
    int result = JS_DefinePropertyValueUint32(ctx, values, index, value, flags);
    watcher = w;
    return result;
}

static int count_joined(JSValueConst values, JSContext *ctx, JSValueConst counter, int addend)
{
    Watcher *w = look_away();
    int is_complete = remainingElementsCount_add(ctx, counter, addend);
    watcher = w;
    if (is_shared(UNSEEN_OBJ(values)->birth))
        notify(is_complete ? NOTICE_COMPLETED : NOTICE_FED, UNSEEN_OBJ(values)->birth);
    if (is_complete)
        touched(values);
    return is_complete;
}

void JS_RunGC(JSRuntime *rt)
{
    Watcher *w = look_away();
    collect_cycles(rt);
    watcher = w;
}

/* Runs set-up that no program can tell from having been done at the start: unwatched, and at no cost. */
void looplens_hidden(JSContext *ctx, uint64_t first_birth, void (*work)(void *), void *argument)
{
    notify(NOTICE_HIDE, 0);
    Watcher *w = look_away();
    Meter *meter = looplens_meter(ctx), before = *meter;
    meter->next_birth = first_birth;
    work(argument);
    looplens_meter(ctx);
    meter->next_birth = before.next_birth;
    meter->nanoseconds = before.nanoseconds;
    watcher = w;
    notify(NOTICE_SHOW, 0);
}

typedef struct {
    JSContext *ctx;
    JSObject *p;
    JSAtom atom;
    JSProperty *property;
    JSShapeProperty *key;
    int result;
} LazyProperty;

static void make_hidden_property(void *argument)
{
    LazyProperty *it = argument;
    it->result = make_lazy_property(it->ctx, it->p, it->atom, it->property, it->key);
}

static int JS_AutoInitProperty(JSContext *ctx, JSObject *p, JSAtom atom, JSProperty *property, JSShapeProperty *key)
{
    LazyProperty lazy = { ctx, p, atom, property, key };
    Watcher unwatched = { ctx->rt };
    if (watcher && is_own(watcher, p->birth))
        make_hidden_property(&lazy);
    else
        looplens_hidden(ctx, lazy_birth(&unwatched, p, atom), make_hidden_property, &lazy);
    return lazy.result;
}

/* NULL ends the watch. */
void looplens_watch(Watcher *w)
{
    atomic_fetch_add(&watching_threads, w ? 1 : -1);
    watcher = w;
}

uint64_t looplens_birth(JSValueConst object)
{
    return JS_IsObject(object) ? UNSEEN_OBJ(object)->birth : 0;
}

/* From now on the map's entries are cells of their own, and its size and order are not watched. */
void looplens_watch_by_key(JSValueConst map)
{
    JSMapState *state = JS_GetOpaque(map, JS_CLASS_MAP);
    if (state)
        state->is_keyed = true;
}

/* The rest must be called while nothing is watched, or from the watcher. */

uint64_t looplens_content(Watcher *w, const Cell *cell)
{
    uint64_t nanoseconds = w->rt->meter.nanoseconds, content = hash_cell(w, cell);
    w->rt->meter.nanoseconds = nanoseconds;
    return content;
}

/* Keeps the cell alive, and gives a name for its part that is the same in every order. */
uint64_t looplens_hold(Watcher *w, const Cell *cell)
{
    if (cell->holder)
        JS_REF_COUNT(cell->holder)++;
    js_dup(cell->key);
    if (cell->kind != CELL_PROPERTY)
        return cell->part;
    JS_DupAtomRT(w->rt, cell->atom);
    return mix(hash_atom_text(w, cell->atom), 0) | 1;
}

/* Whether only the watcher still holds the cell. */
bool looplens_is_garbage(const Cell *cell)
{
    bool is_in_frame = cell->kind == CELL_VARIABLE && !((JSVarRef *)cell->holder)->is_detached;
    return cell->holder && !is_in_frame && JS_REF_COUNT(cell->holder) == 1;
}

void looplens_release(Watcher *w, const Cell *cell)
{
    JSVarRef *variable = cell->kind == CELL_VARIABLE ? cell->holder : NULL;
    JS_FreeValueRT(w->rt, cell->key);
    JS_FreeAtomRT(w->rt, cell->atom);
    /* The variable of a paused function stays, since it is how that function's later reads are seen. */
    if (variable && variable->is_detached)
        free_var_ref(w->rt, variable);
    else if (cell->holder && !variable)
        JS_FreeValueRT(w->rt, JS_MKPTR(JS_TAG_OBJECT, cell->holder));
}
