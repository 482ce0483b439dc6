/* Adds up how long a real runtime may take for what the engine does. */

#define CALL_OR_JUMP_NANOSECONDS 5
#define MATCHING_STEP_NANOSECONDS 16
/* Work inside built-ins brings the next poll closer, so that the budget covers it too. */
#define NANOSECONDS_PER_COUNT 16

static inline void charge(JSRuntime *rt, int64_t nanoseconds)
{
    Meter *meter = &rt->meter;
    if (likely(meter->context && nanoseconds > 0)) {
        int count = min_int64(nanoseconds / NANOSECONDS_PER_COUNT, JS_INTERRUPT_COUNTER_INIT);
        meter->nanoseconds += nanoseconds;
        if (meter->context->interrupt_counter > 0) {
            meter->context->interrupt_counter -= count;
            meter->charged_count -= count;
        }
    }
}

Meter *looplens_meter(JSContext *ctx)
{
    Meter *meter = &ctx->rt->meter;
    meter->context = ctx;
    meter->nanoseconds += CALL_OR_JUMP_NANOSECONDS * max_int(meter->charged_count - ctx->interrupt_counter, 0);
    meter->charged_count = ctx->interrupt_counter;
    return meter;
}

static void wind_up(JSContext *ctx)
{
    Meter *meter = looplens_meter(ctx);
    meter->charged_count = ctx->interrupt_counter = JS_INTERRUPT_COUNTER_INIT;
}

void looplens_charge_matching(void *ctx, int steps)
{
    charge(((JSContext *)ctx)->rt, (int64_t)steps * MATCHING_STEP_NANOSECONDS);
}

static int64_t element_count(JSValueConst value)
{
    JSObject *p = UNSEEN_OBJ(value);
    if (!JS_IsObject(value))
        return 0;
    return p->fast_array ? p->u.array.count : p->shape->prop_count;
}

static int metered_search(JSContext *ctx, JSString *text, JSString *wanted, int from)
{
    int found = string_indexof(text, wanted, from);
    charge(ctx->rt, (found < 0 ? (int)text->len : found) - from);
    return found;
}
