#pragma once

#include <z3.h>

namespace adjutant::proof {

/// The functions of Z3 that are used.
struct Z3Library {
  decltype(&Z3_mk_config) mk_config;
  decltype(&Z3_del_config) del_config;
  decltype(&Z3_mk_context_rc) mk_context_rc;
  decltype(&Z3_del_context) del_context;
  decltype(&Z3_set_error_handler) set_error_handler;
  decltype(&Z3_get_error_code) get_error_code;
  decltype(&Z3_eval_smtlib2_string) eval_smtlib2_string;
  decltype(&Z3_get_estimated_alloc_size) get_estimated_alloc_size;
  decltype(&Z3_interrupt) interrupt;
};

/// Loads it at the first call, since most runs need no solver. Throws a Refusal if it is not there.
const Z3Library& z3();

}  // namespace adjutant::proof
