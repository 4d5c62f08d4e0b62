/* Reads settings, and loads patterns and rules as the settings ask. A function that reads a setting
 * which was not given leaves its result as it is. */
#ifndef CW_CONTEXT_INPUTS_H
#define CW_CONTEXT_INPUTS_H

#include "context/context.h"
#include "pattern/rename.h"
#include "world/world.h"

cw_status cw_number_setting(cw_context *context, cw_setting_id option, unsigned long least,
                            mpz_t value);
cw_status cw_count_setting(cw_context *context, cw_setting_id option, uint64_t least, uint64_t most,
                           uint64_t *value);
cw_status cw_real_setting(cw_context *context, cw_setting_id option, double least, double most,
                          double *value);
/* Reads X,Y or X,Y,W,H. */
cw_status cw_coordinates_setting(cw_context *context, cw_setting_id option, size_t count,
                                 int64_t values[]);
/* Reads X,Y,W,H from the setting `crop`, and WxH from `size`. */
cw_status cw_crop_setting(cw_context *context, cw_rect *area);
cw_status cw_size_setting(cw_context *context, cw_rect *frame);
/* The shard counts from 0. Without the setting it is the only one. */
cw_status cw_shard_setting(cw_context *context, unsigned *shard, unsigned *shards);
/* 0 leaves the number open. */
cw_status cw_threads_setting(cw_context *context, unsigned *threads);
cw_status cw_symbols_setting(cw_context *context, cw_slice *symbols);
/* The setting `map`, whose states may have the names in those legends. */
cw_status cw_renaming_setting(cw_context *context, cw_legend *old, cw_legend *new,
                              cw_renaming *renaming);

/* Each reads the several settings that make up its result. The last keeps the options that no
 * setting is for. */
cw_status cw_load_settings(cw_context *context, cw_load_options *options);
cw_status cw_overrides_settings(cw_context *context, cw_overrides *overrides);
cw_status cw_world_settings(cw_context *context, cw_world_options *options);

/* Applies the settings `rule`, `grid`, `generation` and `position`. Loading a pattern does that
 * too, and so does opening a world. The pattern borrows the text of `rule`. */
cw_status cw_apply_overrides(cw_context *context, cw_loaded *loaded);
cw_status cw_context_load_pattern(cw_context *context, const char *name, cw_loaded *loaded);
/* With NULL for `pattern` the world is empty. */
cw_status cw_context_open_world(cw_context *context, const char *pattern, cw_world_options options,
                                cw_world **world);
/* A grid suffix is passed over. */
cw_status cw_context_load_rule(const cw_context *context, const char *name, cw_rule_reading reading,
                               cw_diags *diags, cw_rule **rule);
/* A rule as a suite at `suite_path` must name it: a path there is taken from the suite's folder. */
cw_status cw_rule_seen_from_suite(const char *rule, const char *suite_path, char **named);

#endif
