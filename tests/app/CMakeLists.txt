adjutant_test(form adjutant_form)
adjutant_web_tests(app 600)
